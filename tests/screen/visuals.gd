extends "res://tests/harness/duel.gd"
## What a camera sees from straight above, with nothing else in the picture.

var camera: Camera3D


func before_each():
	camera = add(Camera3D.new())
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 12
	camera.look_at_from_position(Vector3(0, 20, 3), Vector3(0, 0, 3), Vector3.BACK)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR


func picture() -> Image:
	await RenderingServer.frame_post_draw
	return get_viewport().get_texture().get_image()


func color_at(point: Vector3) -> Color:
	var image := await picture()
	var share := camera.unproject_position(point) / get_viewport().get_visible_rect().size
	return image.get_pixelv(Vector2i(share * Vector2(image.get_size())))


## The pixels that are not black.
func lit_pixels() -> int:
	var image := await picture()
	image.convert(Image.FORMAT_L8)
	return image.get_data().size() - image.get_data().count(0)


func test_the_arc_is_tinted_then_hot_then_gone():
	duel(1.5, {"attacks": [{"hit_reach": 4, "hit_half_angle_deg": 30}]})
	body.add_child(ArcHitArea.new())
	await until_signal(events, "strike_started")
	var tint := await color_at(Vector3(0, 0, 3.5))
	check(tint.v > 0.1, "the telegraph shows")
	check_eq((await color_at(Vector3(0, 0, 4.7))).v, 0, "what is beyond the reach")
	check_eq((await color_at(Vector3(2, 0, 2))).v, 0, "what is beside the arc")
	await until_signal(events, "window_opened")
	var hot := await color_at(Vector3(0, 0, 3.5))
	check(hot.r > tint.r and hot.g / hot.r < tint.g / tint.r, "%s is hotter than %s" % [hot, tint])
	brain.stagger()
	check_eq(await lit_pixels(), 0, "what is left")


func test_an_arc_on_its_own_shows_while_it_is_open():
	var arc: ArcHitArea = add(ArcHitArea.new())
	check_eq(await lit_pixels(), 0, "what shows before")
	arc.open()
	check((await color_at(Vector3(0, 0, 1))).v > 0.1, "it shows")
	arc.close()
	check_eq(await lit_pixels(), 0, "what is left")


func test_each_look_of_a_shot_is_seen_in_its_colour_where_it_flies():
	var attacks := ["orb", "sonic", "laser", "shard"].map(
		func(look): return {"id": look, "projectile_visual": look}
	)
	var shot := {"kind": "projectile", "max_range": 9, "projectile_color": "00ff00"}
	duel(8, {"attacks": attacks.map(func(attack): return attack.merged(shot))})
	brain.autonomous = false
	for attack in attacks:
		events.clear()
		brain.start_attack(attack.id)
		await until_signal(events, "shot_released")
		await seconds(0.3)
		var seen := await color_at(Vector3(0, 1.2, 3.2))
		check(seen.g > 0.3 and seen.g > seen.r, "the %s shows, as %s" % [attack.id, seen])
		await seconds(1)
		check_eq(await lit_pixels(), 0, "what is left of the " + attack.id)


func test_a_lob_marks_where_it_will_land():
	duel(6, {"attacks": [{"kind": "lob"}]})
	await until_signal(events, "shot_released")
	await ticks(3)
	var rim := []
	for x in [1.85, 1.9, 1.95, 2.0]:
		rim.append((await color_at(Vector3(x, 0, 6))).v)
	check(rim.max() > 0.1, "its rim shows")
	check_eq((await color_at(Vector3(2.3, 0, 6))).v, 0, "what is beyond its reach")


func test_each_hit_shape_is_marked_where_it_hits_then_hot_then_gone():
	# For each shape, a point on it and a point beside it.
	var shapes := [
		[{"shape": "arc", "reach": 4, "half_angle_deg": 30}, Vector3(0, 0, 3.5), Vector3(2, 0, 2)],
		[{"shape": "circle", "reach": 1, "offset": 4}, Vector3(0.6, 0, 4), Vector3(0, 0, 2.5)],
		[{"shape": "ring", "reach": 3, "inner": 2}, Vector3(-2.5, 0, 0), Vector3(-1.5, 0, 0)],
		[{"shape": "line", "reach": 6, "width": 2}, Vector3(0.7, 0, 5.5), Vector3(1.3, 0, 3)],
	]
	var attacks := shapes.map(func(it): return _event_row(it[0].shape, {"hit": it[0]}))
	_lead(attacks)
	var area := ArcHitArea.new()
	body.add_child(area)
	for shape in shapes:
		var what: String = shape[0].shape
		events.clear()
		brain.start_attack(what)
		await until_signal(events, "strike_started")
		var tint := await color_at(shape[1])
		check(tint.v > 0.1 and not area.is_open(), "the %s is marked first" % what)
		check_eq((await color_at(shape[2])).v, 0, "what is beside the " + what)
		check(area.contains(shape[1]) and not area.contains(shape[2]), "the area holds the " + what)
		await until_signal(events, "window_opened")
		var hot := await color_at(shape[1])
		check(hot.r > tint.r and hot.g / hot.r < tint.g / tint.r, "the %s turns hot" % what)
		check(area.is_open(), "the area is open for the " + what)
		await until_signal(events, "attack_finished")
		check_eq(await lit_pixels(), 0, "what is left of the " + what)


func test_each_hazard_is_faint_while_it_warns_then_bright_then_gone():
	var hazards := {
		"beam": [{"radius": 0.4}, Vector3(0.2, 0, 4), Vector3(0.9, 0, 4)],
		"pool": [{}, Vector3(1.3, 0, 0), Vector3(2.3, 0, 0)],
		"mine": [{"radius": 2}, Vector3(1.3, 0, 0), Vector3(2.3, 0, 0)],
		"shockwave":
		[{"speed": 1, "radius": 1, "duration": 2}, Vector3(0.8, 0, 0), Vector3(3, 0, 0)],
	}
	var techniques := {}
	for shape in hazards:
		var common := {"shape": shape, "color": "00ff00", "delay": 1, "duration": 1}
		techniques[shape] = hazards[shape][0].merged(common)
	_lead(hazards.keys().map(func(it): return _event_row(it, {"cast": it})), techniques)
	# A game's arrow must not stand in for a hazard.
	brain.projectile_scene = PackedScene.new()
	var arrow := Node3D.new()
	brain.projectile_scene.pack(arrow)
	arrow.free()
	for shape in hazards:
		events.clear()
		brain.start_attack(shape)
		await until_signal(events, "shot_released")
		await seconds(0.1)
		var warning := await color_at(hazards[shape][1])
		check(warning.g > 0.03 and warning.r < 0.02, "the %s warns, as %s" % [shape, warning])
		await seconds(1.2)
		var live := await color_at(hazards[shape][1])
		check(live.g > warning.g + 0.1, "the %s is live, as %s" % [shape, live])
		check_eq((await color_at(hazards[shape][2])).v, 0, "what is beside the " + shape)
		await seconds(2.2)
		check_eq(await lit_pixels(), 0, "what is left of the " + shape)


func test_hazards_share_their_nodes_and_can_be_left_to_the_game():
	var field := {"shape": "pool", "bolts": 64, "waves": 8, "wave_interval": 0, "radius": 0.5}
	_lead([_event_row("field", {"cast": "field"})], {"field": field})
	brain.start_attack("field")
	await until_signal(events, "shot_released", 512)
	await seconds(1)
	var drawn := brain.get_director().find_children("", "VisualInstance3D", true, false)
	check_eq(drawn.map(func(it): return String(it.name)), ["Patches", "Flames"], "the nodes")
	check_eq(drawn[0].multimesh.visible_instance_count, 512, "the pools in one of them")
	check(await lit_pixels() > 0, "they show")
	brain.get_director().show_hazards = false
	await ticks(2)
	check_eq(await lit_pixels(), 0, "what shows without show_hazards")


func _event_row(id: String, verb: Dictionary) -> Dictionary:
	var event := verb.merged({"at": 0.4, "until": 0.7})
	return {"id": id, "kind": "none", "max_range": 6, "events": [event]}


## An enemy that attacks only when it is told to, at a target beyond its reach.
func _lead(attacks: Array, techniques := {}):
	duel(20)
	use_table({"foe": {"attacks": attacks}}, {"techniques": techniques})
	brain.autonomous = false
	brain.refresh()
