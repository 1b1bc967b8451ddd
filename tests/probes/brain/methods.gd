extends "res://tests/harness/duel.gd"

const TWO_ATTACKS := {"attacks": [{"id": "swing"}, {"id": "far", "min_range": 20, "max_range": 30}]}


func test_start_attack_ignores_band_and_cooldown_and_works_before_the_first_tick():
	duel(1.5, TWO_ATTACKS, {"attack_cooldown": 100})
	check(brain.start_attack("far"), "the attack starts")
	check_eq([brain.get_state(), brain.get_phase()], [EnemyBrain.ATTACKING, "telegraph"])
	check_eq(events.args("attack_started"), ["far"], "the signal")
	await until_signal(events, "attack_finished")
	check(brain.start_attack(), "another starts")
	check_eq(brain.get_attack_id(), "swing", "the usual choice")


func test_start_attack_refuses_an_unknown_id_and_a_busy_enemy():
	duel(10)
	check(not brain.start_attack("unknown"), "an unknown id")
	brain.start_attack()
	check(not brain.start_attack(), "while attacking")
	brain.stagger()
	check(not brain.start_attack(), "while hurt")
	check_eq(events.count("attack_started"), 1, "the attacks")


func test_start_attack_chains_inside_attack_finished():
	duel(1.5, TWO_ATTACKS)
	var started := []
	brain.attack_finished.connect(func(_id): started.append(brain.start_attack("far")))
	await until_signal(events, "attack_finished", 2)
	check_eq(started, [true, true], "the answers")
	check_eq(target.hits.size(), 2, "the hits")


func test_cancel_attack_closes_the_window_and_does_nothing_otherwise():
	duel()
	await until_signal(events, "strike_started")
	target.position.x = 5
	await until_signal(events, "window_opened")
	events.clear()
	brain.cancel_attack()
	brain.cancel_attack()
	check_eq(events.names(), ["window_closed", "attack_cancelled"], "the signals")
	check_eq([brain.get_phase(), brain.get_attack_id()], ["", ""], "the phase and the attack")


func test_set_health():
	duel(10)
	brain.set_health(40)
	check_eq([brain.get_health(), brain.get_max_health()], [40, 100], "the health")
	check(brain.get_state() != EnemyBrain.HURT, "it is not staggered")
	brain.set_health(0)
	check_eq([brain.get_state(), events.count("died")], [EnemyBrain.DEAD, 1], "state and deaths")


func test_stagger_and_kill_serve_a_game_that_keeps_health_itself():
	duel(10)
	brain.stagger(Vector3(-6, 0, 0))
	check_eq([brain.get_state(), brain.get_health()], [EnemyBrain.HURT, 100], "state and health")
	await seconds(0.25)
	check(body.position.x < -0.3, "it is pushed")
	brain.kill()
	check_eq(events.names(), ["health_changed", "died"], "the signals")


func test_a_recovery_clip_is_vulnerable_and_can_be_cut_short():
	var attack := {"recovery_clip": "end", "recovery_vulnerable_mult": 2}
	duel(1.5, {"attacks": [attack]}, {}, CLIPS.merged({"end": 1.0}))
	await until_signal(events, "window_closed")
	check_eq(brain.get_damage_taken_multiplier(), 1.0, "the multiplier in the attack clip")
	await seconds(0.6)
	check_eq([shown_clip(), brain.get_damage_taken_multiplier()], ["end", 2.0], "the recovery")
	check_eq([brain.take_hit(10), brain.get_health()], [20, 80], "the damage and the health")
	check_eq([events.count("attack_cancelled"), brain.get_damage_taken_multiplier()], [1, 1.0])


func test_alert_starts_the_chase_at_any_distance():
	duel(40)
	await ticks(2)
	brain.alert()
	await seconds(1)
	check_eq([brain.get_state(), brain.get_target()], [EnemyBrain.CHASING, target])


func test_alert_names_whom_to_chase():
	duel(20)
	var sniper := add_target(Vector3(-40, 0, 0))
	brain.alert(sniper)
	await seconds(2)
	check_eq(brain.get_target(), sniper, "the target")
	check(body.position.x < -2, "it walks that way")


func test_go_berserk_homes_in_and_explodes():
	var blast := {"id": "blast", "berserk_only": true, "hit_reach": 1.5, "damage_mult": 4}
	var clips := CLIPS.merged({"atk_an": 0.5, "atk_ji": 0.5})
	duel(8, {"archetype": "shooter", "attacks": [{"id": "swing"}, blast]}, {}, clips)
	await ticks(2)
	brain.go_berserk()
	await until_signal(events, "died", 1, 4)
	check_eq(target.hits.map(func(hit): return hit.amount), [40], "the damage")


func test_refresh_reads_the_stats_again():
	duel()
	await ticks(2)
	brain.enemy_data.attack_base = 33
	brain.refresh()
	await until_signal(events, "hit_landed", 2)
	check_eq(target.hits[1].amount, 33, "the damage")


func test_reset_makes_a_dead_enemy_as_new():
	duel(1.5, {}, {"attack_cooldown": 100})
	await until_signal(events, "hit_landed")
	brain.take_hit(500)
	await until_signal(events, "death_finished")
	brain.reset()
	check_eq([brain.get_state(), brain.get_health()], [EnemyBrain.IDLE, 100], "state and health")
	await until_signal(events, "hit_landed", 2, 1.5)


func test_the_hit_dictionary():
	duel(1.5, {"attacks": [{"id": "swing", "knockdown": true}]})
	await until_signal(events, "hit_landed")
	var hit: Dictionary = events.args("hit_landed")[1]
	var expected := {
		"attack_id": "swing",
		"kind": "melee_arc",
		"damage": 10,
		"knockdown": true,
		"technique": "",
		"element": "",
		"status": ""
	}
	for key in expected:
		check_eq(hit[key], expected[key], key)
	check_near(hit.knockback, Vector3(0, 0, 5), 0.001, "knockback")
	check_near(hit.direction, Vector3.BACK, 0.001, "direction")
	check_near(hit.position, target.position, 0.001, "position")
