extends "res://tests/harness/probe_2d.gd"
## Logics and overrides, sound and faulty, and guards that are set up wrongly.


func before_each():
	add_slab()


func test_an_unknown_logic_is_told_once_with_the_nearest_names_and_fights():
	expect_warning('unknown logic "oficer": the defaults are used; the nearest names are "officer"')
	var log := record(add_guard(0, 0, {"logic": "oficer"}))
	add_guard(-30, 0, {"logic": "oficer"})
	add_player(3)
	await until_signal(log, "hit_landed")


func test_overrides_change_one_guard_and_a_faulty_one_is_told():
	expect_error("(at overrides.patrol_speed)")
	var guards := [
		add_guard(0, 0, {"overrides": {"health": 7, "patrol_speed": "fast"}}), add_guard()
	]
	await seconds(1)
	check_eq(guards.map(func(guard): return guard.get_health()), [7, 30], "health")
	check_eq(feet(guards[0]), feet(guards[1]), "the place reached")


func test_a_living_guard_takes_a_new_table_and_a_broken_one_keeps_the_last():
	use_logics({"brute": {"attacks": [{"damage": 1}]}})
	var player := add_player(1)
	var log := record(add_guard(0, 0, {"logic": "brute"}))
	await until_signal(log, "attack_started")
	use_logics({"brute": {"attacks": [{"damage": 2}]}})
	expect_error("broken.json:2:")
	check(
		not EnemyAttackRegistry.load_logics(write_file("broken.json", '{\n"logics" {')), "refused"
	)
	check_eq(EnemyAttackRegistry.get_diagnostics()[0].line, 2, "the line")
	await until_signal(log, "hit_landed", 2)
	check_eq(player.hits, [1, 2], "hits")


func test_a_brain_with_no_body_says_so_once():
	expect_error("its parent must be a CharacterBody2D")
	var brain: EnemyBrain2D = add(EnemyBrain2D.new())
	await ticks(5)
	check_eq(
		[brain.take_hit(5), brain.start_attack(), brain.get_health()], [0, false, 0], "answers"
	)


func test_a_body_with_no_shape_says_so_and_patrols():
	expect_warning("give it a CollisionShape2D")
	var guard := add_guard()
	guard.get_node("../Shape").free()
	await seconds(1)
	check_near(feet(guard).x, 1.5, 0.1, "its place")


func test_a_loot_scene_that_is_missing_is_told_and_the_loot_still_drops():
	expect_error('the loot scene "res://nowhere.tscn" cannot be loaded')
	var guard := add_guard(0, 0, {"overrides": {"loot": [{"scene": "res://nowhere.tscn"}]}})
	var log := record(guard)
	guard.kill()
	check_eq(log.names(), ["loot_dropped", "died"], "signals")
