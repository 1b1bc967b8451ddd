extends "support/hordes.gd"
## What a game sees of a horde's fight, and what it can ask.


class Fencer:
	extends "res://tests/harness/target.gd"

	var answer := "parried"
	var asked := {}

	func answer_hit(hit: Dictionary) -> String:
		asked = hit
		return answer


func before_each():
	use_rat()


func test_a_member_with_no_mesh_runs_in_and_bites():
	add_floor()
	var target := add_target(Vector3.ZERO)
	var horde := add_horde({"damage_scale": 1.5})
	var events := record(horde)
	var id: int = horde.spawn(Vector3(8, 5, 0))
	await until_signal(events, "hit_landed")
	check_eq(target.hits[0].amount, 30, "the damage")
	check_near(target.hits[0].knockback, Vector3.LEFT, 0.01, "the knockback")
	check_eq(events.args("hit_landed")[0], target)
	check_eq(events.args("hit_landed")[1].member, id)
	check_near(horde.get_member_position(id), Vector3(2, 0, 0), 0.2, "its place")
	target.invincible = true
	await until_signal(events, "hit_dodged")
	check_eq(target.hits.size(), 1)


func test_a_shot_is_drawn_and_poisons():
	use_rat([SPIT])
	var target := add_target(Vector3.ZERO)
	var horde := add_horde()
	horde.spawn(Vector3(7, 0, 0))
	await until(func(): return horde.get_shot_positions().size() == 1, 5, "a shot")
	check_eq(horde.get_node("Shots").multimesh.visible_instance_count, 1)
	await until(func(): return target.statuses.size() == 1, 5, "the poison")
	check_eq(target.statuses[0].status, "poison")
	check_eq(horde.get_node("Shots").multimesh.visible_instance_count, 0)


func test_a_parry_staggers_and_the_directors_handler_sees_a_hit():
	var target := add_target(Vector3.ZERO, Fencer)
	var horde := add_horde({"mesh": CapsuleMesh.new()})
	var handled := []
	add(EnemyDirector.new()).hit_handler = func(from, _to, _hit):
		handled.append(from)
		return true
	horde.spawn(Vector3(1.5, 0, 0))
	await until_signal(record(horde), "hit_parried")
	check_eq(target.asked.attacker, horde)
	check_eq(instance(horde)[12], 3, "its clip")
	target.answer = "hit"
	await until_signal(record(horde), "hit_landed")
	check_eq([handled, target.hits], [[horde], []])


func test_deaths_are_told_once_a_tick():
	var horde := add_horde()
	var events := record(horde)
	var ids := [0, 1, 2, 9].map(func(x): return horde.spawn(Vector3(x, 0, 0)))
	check_eq(horde.find_nearest(Vector3(6, 3, 0)), ids[3])
	check_eq(horde.hit_circle(Vector3.ZERO, 1.0, 100), 2)
	check(horde.hit_member(ids[2], 100) and horde.hit_member(ids[3], 30, Vector3.BACK * 10))
	check_eq([horde.get_count(), horde.get_member_health(ids[3])], [1, 70])
	await seconds(1)
	check_eq(events.count("members_died"), 1)
	var told: Array = events.args("members_died")
	check_eq(told[1][told[0].find(ids[2])], Vector3(2, 0, 0))
	check_eq(told[0].size(), 3)
	check_near(horde.get_member_position(ids[3]), Vector3(9, 0, 2), 0.01, "where it slid to")
	check_eq(Array(horde.get_member_ids()), [ids[3]])
	check(not horde.hit_member(ids[0], 1))
	horde.clear()
	check_eq(horde.find_nearest(Vector3.ZERO), -1)


func test_in_2d_all_is_in_pixels():
	var player := add_player(0)
	var horde := add_horde({"sprite_frames": Build2D.FRAMES}, EnemyHorde2D.new())
	horde.position = Vector2(50, 70)
	var id: int = horde.spawn(Vector2(8 * TILE, 0))
	await until_signal(record(horde), "hit_landed")
	check_eq(player.hits, [20])
	check_near(player.knockback, Vector2.LEFT * TILE, 0.1, "the knockback")
	var at: Vector2 = horde.get_member_position(id)
	check_near(at, Vector2(2 * TILE, 0), 6, "its place")
	var drawn := instance(horde)
	check_near(horde.get_node("Members").to_global(Vector2(drawn[3], drawn[7])), at, 0.1, "drawn")
	check_eq(drawn[0], -1, "its mirroring")
	check_eq(Build2D.FRAMES.get_animation_names()[int(drawn[8])], "attack")
	check_eq(horde.hit_circle(at + Vector2(0, 50), 35, 1), 0)
	check_eq(horde.hit_circle(at + Vector2(0, 50), 45, 1), 1)


func test_a_lone_animation_plays_whatever_its_name():
	var frames := SpriteFrames.new()
	for _frame in 5:
		frames.add_frame("default", Build2D.FRAMES.get_frame_texture("idle", 0))
	var horde := add_horde({"sprite_frames": frames}, EnemyHorde2D.new())
	horde.spawn(Vector2.ZERO)
	await seconds(0.5)
	check_near(instance(horde)[9], 0.5, 0.05, "the share that has played")


func test_it_pauses_and_slows():
	add_target(Vector3.ZERO)
	var horde := add_horde({"process_mode": PROCESS_MODE_DISABLED})
	var id: int = horde.spawn(Vector3(20, 0, 0))
	await seconds(1)
	check_eq(horde.get_member_position(id), Vector3(20, 0, 0))
	horde.process_mode = PROCESS_MODE_INHERIT
	horde.time_scale = 0.5
	await seconds(2)
	check_near(horde.get_member_position(id).x, 15.5, 0.1, "its place")


func test_what_it_cannot_do_is_one_warning_and_a_new_table_is_followed():
	expect_warning('leaves out: poise; all of "bomb", which is of the kind lob')
	use_rat([BITE, {"id": "bomb", "kind": "lob"}], {"poise": {"max": 10}})
	var target := add_target(Vector3.ZERO)
	var horde := add_horde()
	horde.spawn(Vector3(1.5, 0, 0))
	await until_signal(record(horde), "hit_landed")
	use_rat([{"id": "bite", "damage_mult": 5}])
	await until_signal(record(horde), "hit_landed")
	check_eq(target.hits.map(func(hit): return hit.amount), [20, 50])


func test_bad_calls_are_refused_with_one_error_each():
	for part in ["at most 200000", "must be finite", "hit_member()", "hit_circle()", "no member"]:
		expect_error(part)
	var horde := EnemyHorde.new()
	horde.enemy_data = Build.stats(STATS)
	check_eq(horde.spawn(Vector3.INF), -1)
	for index in EnemyHorde.MAX_MEMBERS + 2:
		horde.spawn(Vector3.ZERO)
	check_eq([horde.get_count(), horde.spawn(Vector3.ZERO)], [EnemyHorde.MAX_MEMBERS, -1])
	check(not horde.hit_member(0, NAN) and horde.hit_circle(Vector3.ZERO, -1, 1) == 0)
	check_eq([horde.get_member_position(-1), horde.get_member_health(0)], [Vector3.INF, 100])
	horde.free()


func test_a_handler_may_do_anything_to_the_horde_or_the_target():
	for deed in ["clear", "free", "kill", "remove", "free_target"]:
		var target := add_target(Vector3.ZERO)
		var horde := add_horde({"mesh": BoxMesh.new()})
		var hits := [0]
		var deeds := {
			"clear": horde.clear,
			"free": func(): horde.queue_free(),
			"kill": horde.hit_circle.bind(Vector3.ZERO, 9, 999),
			"remove": remove_child.bind(horde),
			"free_target": func(): target.free(),
		}
		horde.hit_landed.connect(func(_target, _hit): hits[0] += 1)
		horde.hit_landed.connect(deeds[deed].unbind(2))
		horde.spawn(Vector3(1.5, 0, 0))
		horde.spawn(Vector3(-1.5, 0, 0))
		await seconds(2)
		check_eq(hits[0], 2 if deed == "free" else 1, deed)
		for node in [horde, target]:
			if is_instance_valid(node):
				node.free()


func test_with_physics_interpolation_it_is_drawn_between_ticks():
	get_tree().physics_interpolation = true
	add_target(Vector3.ZERO)
	var horde := add_horde({"mesh": BoxMesh.new()})
	var id: int = horde.spawn(Vector3(20, 0, 0))
	await ticks(10)
	var lag := 4.5 / 60 * (1 - Engine.get_physics_interpolation_fraction())
	check_near(instance(horde)[3], horde.get_member_position(id).x + lag, 0.001, "drawn")
	horde.process_mode = PROCESS_MODE_DISABLED
	await ticks(2)
	check_near(instance(horde)[3], horde.get_member_position(id).x, 0.001, "at rest")
	get_tree().physics_interpolation = false
