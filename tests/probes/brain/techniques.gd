extends "res://tests/harness/duel.gd"


func cast(technique: String, distance := 6.0):
	var attack := {"id": "cast", "tech": technique, "hit_reach": 8, "damage_mult": 2}
	duel(distance, {"attacks": [attack]}, {"attack_cooldown": 100})


func test_barta_is_one_fast_bolt_of_ice():
	cast("barta")
	await until_signal(events, "attack_finished")
	var hit: Dictionary = events.args("hit_landed")[1]
	check_eq([hit.technique, hit.element, hit.damage], ["barta", "ice", 20], "the hit")
	check_eq(events.count("shot_released"), 1, "the bolts")
	check_near(seconds_between("window_opened", "hit_landed"), 5.25 / 20, 1.1 * TICK, "the flight")


func test_gibarta_is_three_waves_of_three_that_hit_once():
	cast("gibarta", 3)
	await until_signal(events, "shot_ended", 9)
	var releases := events.all("shot_released").map(func(event): return event.tick)
	for bolt in 9:
		check_near(releases[bolt] - releases[0], 9 * floori(bolt / 3.0), 1, "the tick of a bolt")
	check_eq(target.hits.size(), 1, "the hits")


func test_rabarta_bursts_all_round_within_its_reach():
	cast("rabarta")
	var behind := add_target(Vector3(0, 0, -8.4))
	var beyond := add_target(Vector3(8.6, 0, 0))
	await until_signal(events, "attack_finished")
	check_eq([target.hits.size(), behind.hits.size(), beyond.hits.size()], [1, 1, 0], "the hits")


func test_about_one_hit_in_five_freezes():
	cast("rabarta")
	var director := brain.get_director()
	director.manual_step = true
	brain.autonomous = false
	for _cast in 300:
		brain.start_attack()
		for _step in 4:
			director.step(0.5)
	check_eq(target.hits.size(), 300, "the hits")
	check_between(target.statuses.size(), 40, 80, "the freezes")
	check_eq(target.statuses[0], {"status": "freeze", "duration": 2.0})


func test_a_tables_own_technique_comes_before_the_built_in_one():
	cast("barta")
	var fire := {"element": "fire", "status": {"name": "burn", "chance": 1, "duration": 4}}
	var attacks := [{"tech": "barta", "hit_reach": 8}]
	use_table({"foe": {"attacks": attacks}}, {"techniques": {"barta": fire}})
	await until_signal(events, "hit_landed")
	check_eq(events.args("hit_landed")[1].element, "fire", "the element")
	check_eq(target.statuses, [{"status": "burn", "duration": 4.0}])


func test_an_unknown_technique_warns_and_is_delivered_by_its_kind():
	expect_warning("zonde")
	cast("zonde")
	await until_signal(events, "hit_landed")
	check_eq([events.args("hit_landed")[1].kind, events.count("shot_released")], ["melee_arc", 0])


func test_a_technique_handler_that_returns_true_has_delivered_the_cast():
	cast("gibarta")
	var casts := []
	brain.get_director().technique_handler = func(given):
		casts.append(given)
		return true
	await until_signal(events, "attack_finished")
	check_eq([casts.size(), events.count("shot_released"), target.hits], [1, 0, []])
	var expected := {
		"technique": "gibarta", "caster": body, "target": target, "range": 8, "damage": 20
	}
	for key in expected:
		check_eq(casts[0][key], expected[key], key)
	check_near(casts[0].origin, Vector3(0, 1.2, 0), 0.01, "origin")
	check_near(casts[0].direction, Vector3.BACK, 0.001, "direction")


func test_a_technique_handler_that_declines_leaves_the_cast_to_us():
	cast("barta")
	var casts := []
	brain.get_director().technique_handler = func(given): casts.append(given)
	await until_signal(events, "attack_finished")
	check_eq([casts.size(), target.hits.size()], [1, 1], "the casts and the hits")


func test_a_hit_handler_may_change_the_hit():
	duel()
	var director := brain.get_director()
	var told := record(director)
	director.hit_handler = func(by, whom, hit):
		check_eq([by, whom, target.hits], [brain, target, []], "what the handler is given")
		hit.merge({"damage": 77, "knockback": Vector3.UP, "knockdown": true}, true)
	await until_signal(events, "hit_landed")
	check_eq(target.hits, [{"amount": 77, "knockback": Vector3.UP, "knockdown": true}])
	check_eq(events.args("hit_landed")[1].damage, 77, "the brain's signal")
	check_eq(told.args("hit_landed"), [brain] + events.args("hit_landed"), "the director's signal")


func test_a_hit_handler_that_returns_true_has_delivered_the_hit():
	duel(1.5, {"attacks": [{"status": {"name": "burn", "chance": 1}}]})
	brain.get_director().hit_handler = func(_brain, _target, _hit): return true
	await until_signal(events, "hit_landed")
	check_eq([target.hits, target.statuses], [[], []], "what the target was given")


func test_a_hit_handler_is_not_asked_about_a_dodge():
	duel()
	target.invincible = true
	brain.get_director().hit_handler = func(_brain, _target, _hit): check(false, "it was asked")
	await until_signal(events, "hit_dodged")
