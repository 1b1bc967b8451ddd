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
