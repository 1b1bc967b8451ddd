extends "res://tests/harness/probe_top_down.gd"
## What a game calls and hears, in pixels, and what it is told when it errs.

const ONLY_IN_3D := ["model_front", "kill_depth", "use_move_and_slide"]


func test_it_has_all_the_members_of_an_enemy_brain():
	var is_shared := func(name): return not ONLY_IN_3D.any(name.contains)
	for list in ["class_get_method_list", "class_get_signal_list", "class_get_property_list"]:
		var names := func(type): return ClassDB.call(list, type, true).map(func(it): return it.name)
		var own: Array = names.call("EnemyBrainTopDown")
		var lacked: Array = names.call("EnemyBrain").filter(func(it): return it not in own)
		check_eq(lacked.filter(is_shared), [], list)


func test_its_own_properties_are_in_the_manual():
	var page := FileAccess.get_file_as_string("res://docs/top-down.md")
	var shared := ClassDB.class_get_property_list("EnemyBrain", true).map(func(it): return it.name)
	for property in ClassDB.class_get_property_list("EnemyBrainTopDown", true):
		if property.type != TYPE_NIL and property.name not in shared:
			check("`%s`" % property.name in page, property.name)


func test_the_table_stays_in_metres_at_any_scale():
	for pixels in [16.0, 100.0]:
		var entry := {"attacks": [{"knockback": 4, "max_range": 3, "hit_reach": 3}]}
		var brain := add_foe(Vector2.ZERO, entry, {"pixels_per_metre": pixels})
		var player := add_player(Vector2(10 * pixels / METRE, 0))
		var events := record(brain)
		await seconds(0.5)
		var before: float = brain.get_parent().position.x
		await seconds(1)
		check_near(brain.get_parent().position.x - before, 1.5 * pixels, 0.02 * pixels, "its pace")
		await until_signal(events, "hit_landed")
		check_near(player.hits[0].knockback, Vector2(4 * pixels, 0), 0.01)
		check_near(events.args("hit_landed")[1].direction, Vector2.RIGHT, 0.001)
		check_eq(brain.get_target(), player)
		brain.get_parent().free()
		player.free()


func test_a_guard_judges_a_hit_by_where_its_source_stands():
	var entry := {"guard": {}, "fsm": {"wander_radius": 0}}
	var brain := add_foe(Vector2.ZERO, entry, {"facing": Vector2.LEFT, "autonomous": false})
	var player := add_player(Vector2(-2, 0))
	check_eq(brain.take_hit(10, Vector2.ZERO, {"source": player}), 0)
	player.position *= -1
	check_eq(brain.take_hit(10, Vector2.ZERO, {"source": player}), 10)


func test_a_touch_hurts_once_a_second_from_above_and_in_3d():
	var entry := {"touch_damage": 3, "attacks": [{"kind": "none", "max_range": 0}]}
	var brain := add_foe(Vector2.ZERO, entry)
	var events := record(brain)
	var player := add_player(Vector2(3, 0))
	await until_signal(events, "hit_landed", 2)
	check_near(events.tick("hit_landed", 1) - events.tick("hit_landed"), 60, 1)
	check_eq([player.hits[0].amount, events.args("hit_landed")[1].attack_id], [3, "touch"])
	brain.get_parent().free()
	add_floor()
	var target := add_target(Vector3(3, 0, 0))
	await until_signal(record(add_enemy("foe")), "hit_landed")
	check_eq(target.hits[0].amount, 3)


func test_it_walks_a_path_and_goes_to_a_noise():
	var path: Path2D = add(Path2D.new())
	path.curve = Curve2D.new()
	for corner in [Vector2.ZERO, Vector2(4, 0), Vector2(4, 3)]:
		path.curve.add_point(corner * METRE)
	var brain := add_foe(Vector2.ZERO, {"senses": {}}, {"patrol_path": path})
	await until(func(): return place_of(brain).distance_to(Vector2(4, 3)) < 0.6, 15, "its end")
	brain.get_director().make_noise(Vector2(-6, 3) * METRE, 2 * METRE)
	await ticks(2)
	check_eq(brain.get_errand(), "patrolling")
	brain.get_director().make_noise(Vector2(-6, 3) * METRE, 12 * METRE)
	await until(func(): return place_of(brain).distance_to(Vector2(-6, 3)) < 1.2, 15, "the noise")


func test_it_summons_on_clear_floor_and_refuses_a_3d_scene():
	var imp := Above.enemy(Vector2.ZERO, {}, CLIPS).get_parent()
	var scenes := {
		"call": Above.save(imp, scratch_folder.path_join("imp.tscn")),
		"err": "res://boss/cinder.tscn"
	}
	var attacks := []
	for id in scenes:
		var summon := {"scene": scenes[id], "count": 3, "radius": 3}
		attacks.append({"id": id, "kind": "none", "events": [{"at": 0.1, "summon": summon}]})
	add(Above.wall(Vector2(16, 10), Vector2(10, 20)))
	home.position = Vector2(10, 10) * METRE
	var brain := add_foe(Vector2.ZERO, {"attacks": attacks}, {"autonomous": false})
	var events := record(brain)
	brain.start_attack("call")
	await until_signal(events, "summoned", 3)
	for event in events.all("summoned"):
		var at := place_of(event.args[0])
		check(at.x < 10.55 and at.distance_to(Vector2(10, 10)) < 4, "its place, %s" % at)
	expect_error("has no EnemyBrainTopDown under a CharacterBody2D")
	await until_signal(events, "attack_finished")
	brain.start_attack("err")
	await until_signal(events, "attack_finished", 2)
	check_eq(events.count("summoned"), 3)


func test_the_health_bar_takes_it():
	var bar := add(load("res://addons/enemy_attacks/health_bar/health_bar.tscn").instantiate())
	bar.brain = add_foe(Vector2.ZERO, {"phases": [{"id": "a"}, {"id": "b", "hp_frac": 0.5}]})
	bar.brain.take_hit(bar.brain.get_max_health() / 4.0)
	await ticks(3)
	check_eq([bar.get_fraction(), Array(bar.get_marks())], [0.75, [0.5]])


func test_values_that_make_no_sense_are_refused():
	var brain := add_foe()
	expect_error("pixels_per_metre cannot be", 3)
	expect_error("directions cannot be 3")
	for pixels in [0, -4, NAN]:
		brain.pixels_per_metre = pixels
	brain.directions = 3
	brain.facing = Vector2.ZERO
	brain.take_hit(1, Vector2.INF)
	await ticks(30)
	check_eq([brain.pixels_per_metre, brain.directions], [32.0, 4])
	check(brain.facing.is_normalized() and place_of(brain).is_finite(), "it stands and faces")


func test_enemies_that_do_not_belong_together_are_named():
	expect_warning("pixels_per_metre is 16, but")
	expect_warning("does nothing while")
	expect_warning("does nothing unless its parent is a CharacterBody2D")
	var brain := add_foe()
	await ticks(2)
	add_foe(Vector2(3, 0), {}, {"pixels_per_metre": 16})
	add_enemy("foe")
	var stray := EnemyBrainTopDown.new()
	stray.enemy_data = brain.enemy_data
	home.add_child(stray)
	add_player(Vector2(0, 3))
	await until_signal(record(brain), "hit_landed")
