extends "support/fight.gd"
## Events, the techniques that they cast, and shots in three dimensions.

const TECHNIQUES := {
	"techniques":
	{
		"spark": {"element": "fire", "speed": 5, "radius": 0.2},
		"pool": {"shape": "pool", "origin": "target", "radius": 1.5, "delay": 0.5, "duration": 1},
		"pair": {"bolts": 2},
		"mines": {"shape": "mine", "bolts": 16, "waves": 16, "wave_interval": 0, "radius": 0.1},
	}
}


func test_a_cue_is_told_at_its_moment():
	await fight({"attacks": [{"events": [{"at": 0.25, "cue": "whoosh"}]}]})
	await attack()
	check_eq(events.args("cue_reached"), ["whoosh", body.global_position])
	check_near(seconds_between("strike_started", "cue_reached"), 0.25, 1.5 * TICK)


func test_a_combo_goes_on_in_one_state():
	var cut := {"id": "cut", "next": [{"attack": "chop", "at_frac": 0.8}]}
	await fight({"attacks": [cut, {"id": "chop", "opener": false}]})
	await attack("cut")
	var at := events.names([]).find("attack_finished")
	check_eq(events.names([])[at + 1], "attack_started")
	check_eq([events.args("attack_started", 1), target.hits.size()], [["chop"], 2])


func test_a_hit_event_has_its_own_damage_and_knockdown():
	var hit := {"shape": "circle", "damage_mult": 3, "knockback": 2, "knockdown": true}
	await fight({"attacks": [{"kind": "none", "events": [{"at": 0.5, "hit": hit}]}]})
	await attack()
	check_eq(target.hits, [{"amount": 30, "knockback": Vector3(0, 0, 2), "knockdown": true}])


func test_a_cast_event_reaches_the_technique_handler():
	await _caster(["spark", "pool"], 4)
	var casts := []
	brain.get_director().technique_handler = func(cast):
		casts.append(cast)
		return cast.technique == "pool"
	await attack("", 2)
	check_eq(casts.map(func(cast): return cast.technique), ["spark", "pool"])
	check_eq(values(casts[0], ["caster", "target", "range", "damage"]), [body, target, 9.0, 10])
	check_eq([events.count("shot_released"), resolutions()], [1, ["hit_landed"]])
	check_eq(values(events.args("hit_landed")[1], ["technique", "element"]), ["spark", "fire"])


func test_a_handler_that_frees_the_caster_is_not_run_again_for_the_next_bolt():
	await _caster(["pair"], 6)
	var heard := []
	var remove := func(_position):
		heard.append("shot")
		body.free()
	brain.shot_released.connect(remove)
	brain.attack_cancelled.connect(heard.append)
	brain.start_attack()
	await until(func(): return not is_instance_valid(body))
	check_eq(heard, ["shot", "cast"])


func test_get_shots_lists_a_bolt_until_it_is_gone():
	await _caster(["spark"], 6)
	var director := brain.get_director()
	check_eq(director.get_shots(), [])
	brain.start_attack()
	await until_signal(events, "shot_released")
	var shot: Dictionary = director.get_shots()[0]
	var keys := ["brain", "attack_id", "technique", "shape", "radius", "damage", "armed"]
	check_eq(values(shot, keys), [brain, "cast", "spark", "bolt", 0.2, 10, true])
	check_near(shot.velocity, Vector3(0, 0, 5), 0.001)
	check_near(shot.end.z, 9.0, 0.6)
	body.free()
	await seconds(0.5)
	var later: Dictionary = director.get_shots()[0]
	check_eq([later.id, later.brain], [shot.id, null])
	check_near(later.position, shot.position + shot.velocity / 2, 0.01)
	await until(func(): return director.get_shots().is_empty())


func test_get_shots_lists_a_pool_on_the_floor_before_it_is_armed():
	await _caster(["pool"], 6)
	brain.start_attack()
	await until_signal(events, "shot_released")
	var pool: Dictionary = brain.get_director().get_shots()[0]
	check_eq([pool.shape, pool.armed, pool.radius], ["pool", false, 1.5])
	check_near(pool.position, Vector3(0, 0, 6), 0.02)
	await until_signal(events, "hit_landed")
	check(brain.get_director().get_shots()[0].armed)


func test_a_director_outside_the_tree_has_no_shots():
	var director := EnemyDirector.new()
	check_eq(director.get_shots(), [])
	director.free()


func test_the_limit_of_hazards_gets_one_warning():
	expect_warning("The fight has 1024 hazards")
	await _caster(["mines", "mines", "mines"], 40)
	for _time in 3:
		await attack()
	check_eq(brain.get_director().get_shots().size(), 1024)


func test_an_aimed_shot_can_be_jumped_or_ducked():
	await _archer("target")
	var cases := {
		"standing": func(): pass,
		"jumping": func(): target.position.y += 1.7,
		"ducking": func(): target.collision_height = 0.8,
	}
	for case in cases:
		target.position.y = 0.9
		await ticks(2)
		brain.start_attack()
		await until_signal(events, "shot_released")
		cases[case].call()
		await seconds(2)
		check_eq(resolutions(), ["hit_landed"] if case == "standing" else [], case)
		events.clear()


func test_a_planar_shot_is_level_at_a_target_whose_origin_is_in_its_middle():
	await _archer("planar")
	brain.start_attack()
	await until_signal(events, "shot_released")
	check_eq(brain.get_director().get_shots()[0].velocity.y, 0.0)


func test_a_planar_shot_follows_a_slope():
	await _archer("planar")
	var ramp := add_wall(Vector3(0, 0.9, 6), Vector3(4, 0.2, 10))
	ramp.rotation.x = -0.3
	target.position.y = 0.9 + 1.62
	await ticks(2)
	await attack("", 1)
	check_eq([resolutions(), events.args("shot_ended")[1]], [["hit_landed"], "contact"])


func _caster(casts: Array, distance: float):
	var list := range(casts.size()).map(func(at): return {"at": 0.2 + at / 5.0, "cast": casts[at]})
	var row := {"id": "cast", "kind": "none", "max_range": 9, "events": list}
	await fight({"attacks": [row]}, distance, TECHNIQUES)


func _archer(aim: String):
	var row := {"kind": "projectile", "aim": aim, "max_range": 12, "hit_reach": 12}
	await fight({"attacks": [row.merged({"projectile_radius": 0.1})]}, 8)
