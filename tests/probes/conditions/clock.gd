extends "support/duel.gd"
## Tick rates, speeds and pauses.


func test_a_20_ms_window_hits_at_any_tick_rate_and_speed_scale():
	use_attack({"windup_frac": 0.43, "damage_end_frac": 0.45})
	add_target(NEAR)
	for rate in [10, 30, 60, 240]:
		for speed in [0.5, 1.0, 3.0]:
			Engine.physics_ticks_per_second = rate
			var brain := add_fighter("it")
			player_of(brain).speed_scale = speed
			var poses := []
			brain.hit_landed.connect(func(_target, _hit): poses.append(pose_of(brain)))
			var heard := record(brain)
			await until_signal(heard, "attack_finished", 2)
			var what := " at %s ticks and speed %s" % [rate, speed]
			check_eq(poses.size(), 2, "hits" + what)
			check_near(ticks_to(heard, "hit_landed"), (0.2 + 0.43 / speed) * rate, 1, "tick" + what)
			check_near(poses.back(), 0.44, 0.011, "the pose" + what)
			body_of(brain).free()


func test_a_60_metre_a_second_shot_at_10_ticks_a_second():
	var shot := {"kind": "projectile", "projectile_speed": 60, "projectile_radius": 0.05}
	await _check_fast(shot.merged({"max_range": 10}), 10.3)


func test_a_60_metre_a_second_lunge_at_10_ticks_a_second():
	var lunge := {"kind": "lunge", "hit_reach": 0.05, "damage_end_frac": 0.55}
	await _check_fast(lunge.merged({"max_range": 10}), 10.3)


func test_a_paused_tree_stops_enemies_and_shots():
	await _check_unbroken(func(_brain, on): get_tree().paused = on, true)


func test_an_engine_time_scale_of_0_stops_enemies_and_shots():
	await _check_unbroken(func(_brain, on): Engine.time_scale = 0.0 if on else 1.0, true)


func test_a_disabled_part_of_the_level_stops_its_enemies_and_shots():
	await _check_unbroken(func(brain, on): _disable(brain.get_node("../.."), on), true)


func test_a_disabled_enemy_stops_and_its_shot_flies_on():
	await _check_unbroken(func(brain, on): _disable(body_of(brain), on), false)


func test_a_disabled_enemy_stops_no_other():
	var player := add_target(NEAR)
	var stopped := add_fighter()
	_disable(body_of(stopped), true)
	var heard := record(stopped)
	add_fighter("melee_arc", NEAR * 2)
	await until(func(): return player.hits.size() == 1)
	check_eq(heard.events, [])


func test_an_enemy_that_always_runs_fights_on_in_a_paused_tree():
	var player := add_target(NEAR)
	body_of(add_fighter()).process_mode = Node.PROCESS_MODE_ALWAYS
	var heard := record(add_fighter("melee_arc", NEAR * 2))
	get_tree().paused = true
	await until(func(): return player.hits.size() == 1)
	check_eq(heard.events, [])


func test_an_engine_time_scale_of_a_quarter_takes_four_times_the_ticks():
	Engine.time_scale = 0.25
	add_target(Vector3(0, 0, 5.75))
	var heard := record(add_fighter("projectile"))
	await until_signal(heard, "hit_landed")
	check_near(ticks_to(heard, "shot_released"), 4 * 36, 1, "the release")
	check_near(ticks_to(heard, "hit_landed"), 4 * 66, 1, "the hit")


func _check_fast(attack: Dictionary, past_its_range: float) -> void:
	Engine.physics_ticks_per_second = 10
	use_attack(attack)
	for case in [[8.0, false, 1], [8.0, true, 0], [past_its_range, false, 0]]:
		var player := add_target(Vector3(0, 0, case[0]))
		player.collision_radius = 0.05
		player.get_child(0).disabled = true
		var wall := add_wall(Vector3(0 if case[1] else 30, 2, 7), Vector3(10, 4, 0.02))
		var brain := add_fighter("it")
		brain.autonomous = false
		await ticks(2)
		brain.start_attack()
		await seconds(2)
		check_eq(player.hits.size(), case[2], "hits at %s m, walled: %s" % case.slice(0, 2))
		for node in [player, wall, body_of(brain)]:
			node.free()


## Stops an archer whose shot is in the air for 50 ticks, by `stop(brain, is_stopped)`.
func _check_unbroken(stop: Callable, stops_the_shot: bool) -> void:
	add_target(Vector3(0, 0, 5.75))
	var brain := make_fighter("projectile")
	add(Node3D.new()).add_child(body_of(brain))
	var heard := record(brain)
	await until_signal(heard, "shot_released")
	await ticks(5)
	stop.call(brain, true)
	await ticks(1)
	var pose := pose_of(brain)
	await ticks(49)
	check_eq(pose_of(brain), pose, "the pose")
	stop.call(brain, false)
	await until_signal(heard, "attack_finished")
	check_near(ticks_to(heard, "attack_finished"), 72 + 50, 1, "the end")
	check_near(ticks_to(heard, "hit_landed"), 66 + (50 if stops_the_shot else 0), 1, "the hit")


func _disable(node: Node, is_disabled: bool) -> void:
	node.process_mode = Node.PROCESS_MODE_DISABLED if is_disabled else Node.PROCESS_MODE_INHERIT
