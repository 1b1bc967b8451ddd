extends "res://tests/harness/duel.gd"


func brain_variants():
	return BOTH_MOVERS


func test_one_round_in_signals_states_and_phases():
	duel(5)
	var phases := []
	for cue in ["attack_started", "strike_started", "window_opened", "window_closed"]:
		brain.connect(cue, func(_id): phases.append([brain.get_phase(), brain.get_attack_id()]))
	check_eq([brain.get_state(), brain.get_phase(), brain.get_attack_id()], [0, "", ""], "idle")
	await until_signal(events, "state_changed", 4)
	var changes := events.all("state_changed").map(func(event): return event.args)
	check_eq(changes, [[0, 1], [1, 2], [2, 3], [3, 1]], "the changes of state")
	var round_of_signals := [
		"attack_started",
		"strike_started",
		"window_opened",
		"hit_landed",
		"window_closed",
		"attack_finished"
	]
	check_eq(events.names(), round_of_signals, "the signals")
	var expected := ["telegraph", "windup", "active", "recovery"]
	check_eq(phases, expected.map(func(phase): return [phase, "swing"]), "the phases")
	var loaf := (events.tick("state_changed", 3) - events.tick("state_changed", 2)) * TICK
	check_between(loaf, 2.5 - TICK, 4 + TICK, "the loaf")


func test_detection_is_measured_in_three_dimensions():
	duel(4, {}, {"detection_range": 5, "move_speed": 0})
	target.position.y = 3.1
	await seconds(1)
	check_eq(brain.get_state(), EnemyBrain.IDLE, "the state out of range")
	check_eq(brain.get_target(), null, "the target out of range")
	target.position.y = 2.9
	await ticks(2)
	check_eq([brain.get_state(), brain.get_target()], [EnemyBrain.CHASING, target], "in range")


func test_it_walks_from_afar_and_runs_when_near():
	duel(12)
	await seconds(0.5)
	check_near(await metres_in(1), 1.5, 0.05, "a second's walk")
	check_eq(shown_clip(), "wlk")
	await until(func(): return body.position.z > 8.2)
	check_near(await metres_in(0.2), 0.9, 0.05, "a fifth of a second's run")
	check_eq(shown_clip(), "run")


func test_it_wanders_while_idle():
	duel(45)
	var farthest := 0.0
	for _second in 12:
		farthest = maxf(farthest, await metres_in(1))
	check_near(farthest, 1.5, 0.05, "the longest walk in a second")
	check_eq(events.count("state_changed"), 0, "the changes of state")


func test_it_gives_up_beyond_its_leash_or_on_a_dead_target():
	duel(8, {"fsm": {"leash_range": 20}})
	await until_state(EnemyBrain.CHASING)
	target.position.z = 25
	await until_state(EnemyBrain.IDLE, 0.1)
	target.position.z = 8
	await until_state(EnemyBrain.CHASING, 0.1)
	target.is_alive = false
	await until_state(EnemyBrain.IDLE, 0.1)


func test_a_hit_staggers_it_and_another_restarts_that():
	duel(10)
	await until_state(EnemyBrain.CHASING)
	check_eq(brain.take_hit(30), 30, "the damage taken")
	check_eq([brain.get_health(), brain.get_max_health()], [70, 100], "the health")
	check_eq(events.args("damaged"), [30], "the signal")
	await seconds(0.2)
	brain.take_hit(1)
	await seconds(0.25)
	check_eq(brain.get_state(), EnemyBrain.HURT, "the state")
	await seconds(0.1)
	check_eq(brain.get_state(), EnemyBrain.CHASING, "the state afterwards")


func test_knockback_pushes_it():
	duel(10)
	await ticks(2)
	brain.take_hit(1, Vector3(6, 0, 0))
	await seconds(0.28)
	check_between(body.position.x, 0.3, 1.8, "how far it is pushed")


func test_it_dies_once_and_keeps_its_body():
	duel(10)
	await ticks(2)
	brain.take_hit(250)
	check_eq([brain.get_state(), brain.get_health()], [EnemyBrain.DEAD, 0], "state and health")
	check_eq(brain.take_hit(5), 0, "the damage that the dead take")
	brain.kill()
	check(not brain.start_attack(), "the dead do not attack")
	check_eq(await metres_in(3), 0.0, "the way that it moves")
	check_eq(events.names(), ["damaged", "health_changed", "died", "death_finished"], "the signals")
	check_near(seconds_between("died", "death_finished"), 1.0, 1.1 * TICK, "the death clip")
	check_eq([shown_clip(), shown_share()], ["ded", 1.0], "the pose")


func test_the_cooldown_runs_from_the_start_of_the_strike():
	duel(1.5, {"fsm": {"stationary": true}}, {"attack_cooldown": 8})
	await until_signal(events, "attack_started", 2)
	var waited := (events.tick("attack_started", 1) - events.tick("strike_started")) * TICK
	check_near(waited, 8.0, 1.1 * TICK, "the cooldown")


func test_the_distance_picks_the_band_and_weights_share_it():
	var attacks := [
		{"id": "often", "weight": 3},
		{"id": "seldom"},
		{"id": "far", "min_range": 4, "max_range": 6, "weight": 50}
	]
	duel(1.5, {"attacks": attacks})
	var picks := []
	for _pick in 200:
		brain.start_attack()
		picks.append(brain.get_attack_id())
		brain.cancel_attack()
	check_between(picks.count("often"), 130, 170, "the picks of the heavier")
	check_eq(picks.count("far"), 0, "the picks out of band")
	target.position.z = 5
	await until(func(): return brain.get_attack_id() == "far")


func test_hugging_an_archer_does_not_switch_it_off():
	duel(1.2, {"attacks": [{"kind": "projectile", "min_range": 5, "max_range": 9}]})
	for _tick in 120:
		target.position = body.position + Vector3(0, 0, 1.2)
		await ticks(1)
	check_eq(events.count("attack_started"), 1, "the attacks")
