extends "res://tests/harness/duel.gd"


func test_the_defaults():
	var director := EnemyDirector.new()
	var expected := {
		"difficulty": "",
		"seed": 0,
		"max_attackers": 0,
		"sleep_distance": 0,
		"technique_handler": Callable(),
		"hit_handler": Callable(),
		"manual_step": false,
		"debug_draw": false,
		"show_hazards": true
	}
	for property in expected:
		check(property in director, property + " exists")
		check_eq(director.get(property), expected[property], property)
	director.free()


func test_one_is_made_for_all_enemies_of_a_scene_that_has_none():
	duel()
	var other := add_enemy("foe", Vector3(5, 0, 0))
	check_eq(other.get_director(), brain.get_director(), "the other's director")
	await ticks(2)
	check_eq(directors(), [brain.get_director()], "the directors")


func test_the_scenes_own_is_used_even_if_it_comes_after_the_enemies():
	duel()
	var own := add(EnemyDirector.new())
	var told := record(own)
	await until_signal(told, "hit_landed")
	check_eq([brain.get_director(), directors()], [own, [own]], "the directors")


func directors() -> Array:
	return get_tree().root.find_children("*", "EnemyDirector", true, false)


func test_its_seed_decides_the_luck_of_brains_that_have_none():
	use_table({"foe": {"attacks": [{"id": "a"}, {"id": "b"}]}})
	add_floor()
	var runs := []
	for value in [3, 3, 4, 0, 0]:
		runs.append(await picks_under(value))
	check_eq(runs[0], runs[1], "the picks with the same seed")
	check(runs[0][0] != runs[0][1], "two enemies pick differently")
	check(runs[0] != runs[2], "another seed picks otherwise")
	check(runs[3] != runs[4], "0 is random")


## The picks of two new enemies under a new director. The second takes the first one's state id.
func picks_under(value: int) -> Array:
	var director := EnemyDirector.new()
	director.seed = value
	add(director)
	var picks := ["", ""]
	for index in 2:
		var enemy := add_enemy("foe")
		enemy.seed = 0
		for _pick in 40:
			enemy.start_attack()
			picks[index] += enemy.get_attack_id()
			enemy.cancel_attack()
		enemy.get_parent().queue_free()
	director.queue_free()
	await ticks(2)
	return picks


func test_with_manual_step_only_step_moves_time():
	duel()
	var director := brain.get_director()
	director.manual_step = true
	await seconds(2)
	check_eq(events.events, [], "the signals")
	brain.start_attack()
	director.step(1.04)
	check_eq([brain.get_phase(), target.hits.size()], ["windup", 0], "just before the window")
	director.step(0.02)
	check_eq([brain.get_phase(), target.hits.size()], ["active", 1], "just inside it")


func test_max_attackers_makes_a_pack_take_turns():
	duel(0.0)
	body.position.z = -4
	var pack := [brain]
	for index in 5:
		pack.append(add_enemy("foe", Vector3(0, 0, -4).rotated(Vector3.UP, index + 1.0)))
	brain.get_director().max_attackers = 2
	var attacked := {}
	var most := 0
	for _tick in 20 * 60:
		await ticks(1)
		var attacking := pack.filter(func(enemy): return enemy.get_state() == EnemyBrain.ATTACKING)
		most = maxi(most, attacking.size())
		for enemy in attacking:
			attacked[enemy] = true
	check_eq([most, attacked.size()], [2, 6], "the most at once, and those who had a turn")


func test_sleep_distance_stills_an_idle_enemy_until_a_target_nears():
	duel(40)
	await seconds(1)
	check(not brain.is_asleep(), "by default it is awake")
	brain.get_director().sleep_distance = 25
	await until(brain.is_asleep, 2, "sleep")
	check_eq(await metres_in(6), 0.0, "the way that it moves")
	target.position = body.position + Vector3(0, 0, 20)
	await until(func(): return not brain.is_asleep(), 1, "waking")
