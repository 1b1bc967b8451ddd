extends "res://tests/harness/probe.gd"
## The director's `max_attackers` and `sleep_distance`.

var director: EnemyDirector
var target: Node3D


func brain_variants():
	return BOTH_MOVERS


func before_each():
	use_table({})
	add_floor(400)
	director = add(EnemyDirector.new())
	target = add_target(Vector3.ZERO)


func add_ring(count: int, radius: float) -> Array:
	var brains := []
	for index in count:
		brains.append(add_enemy("", Vector3.BACK.rotated(Vector3.UP, TAU * index / count) * radius))
		brains.back().seed = index + 1
	return brains


func is_attacking(brain) -> bool:
	return is_instance_valid(brain) and brain.get_state() == EnemyBrain.ATTACKING


func test_twenty_never_exceed_two_attackers_and_all_get_a_turn():
	director.max_attackers = 2
	var brains := add_ring(20, 8)
	var recorders := brains.map(func(brain): return record(brain, ["attack_started"]))
	var most := 0
	for _tick in 35 * 60:
		await ticks(1)
		most = maxi(most, brains.filter(is_attacking).size())
	check_eq(most, 2, "the most attackers")
	var turns := recorders.map(func(recorder): return recorder.count("attack_started"))
	check(turns.min() >= 1, "everyone has had a turn: %s" % [turns])


func test_a_turn_is_given_back_when_its_enemy_is_freed():
	director.max_attackers = 1
	var brains := add_ring(3, 1.8)
	for _round in 3:
		await until(func(): return brains.any(is_attacking), 1, "the next attacker")
		check_eq(brains.filter(is_attacking).size(), 1, "the attackers")
		brains.filter(is_attacking)[0].get_parent().free()


func test_a_sleeper_and_its_clip_stand_still_until_a_target_nears():
	director.sleep_distance = 30
	var brain := add_enemy("", Vector3(0, 0, 100))
	var pose: Node3D = brain.get_parent().get_node("Model/Pose")
	await seconds(0.2)
	check(brain.is_asleep(), "asleep")
	var before := [brain.get_parent().transform, pose.position]
	await seconds(8.3)
	check_eq([brain.get_parent().transform, pose.position], before, "its place and pose")
	target.position.z = 75
	await seconds(0.2)
	check(not brain.is_asleep(), "awake")
	check(pose.position != before[1], "its clip plays again")


func test_a_sleeper_wakes_when_it_is_hit():
	director.sleep_distance = 30
	var brain := add_enemy("", Vector3(0, 0, 100))
	await seconds(0.2)
	check(brain.is_asleep(), "asleep")
	check_eq(brain.take_hit(7), 7, "the damage")
	await seconds(1)
	check_eq([brain.is_asleep(), brain.get_state()], [false, EnemyBrain.CHASING], "afterwards")


func test_a_sleeper_that_the_game_brings_near_wakes():
	director.sleep_distance = 30
	var brains := add_ring(40, 100)
	await seconds(0.2)
	brains[17].get_parent().position = Vector3(0, 0, 5)
	await seconds(0.7)
	check_eq(brains.filter(func(brain): return not brain.is_asleep()), [brains[17]], "the awake")
	await until(func(): return not target.hits.is_empty(), 5, "its hit")
