extends "res://tests/harness/probe_2d.gd"
## The Officer of the patrol contract, on a ledge of five tiles, and the contract's four pitfalls.

var officer: EnemyBrain2D


func before_each():
	add(Build2D.map(["#####"]))
	officer = add_guard(1, 0, {"logic": "officer", "tile_size": 0})


func test_pitfall_ledges_it_paces_five_tiles_for_a_minute():
	var beat := await pace(officer, 60)
	check_beat(beat, 0, 5)
	check_near(beat.box.size.y, 0.0, 0.01, "the change of height")
	check_between(beat.turns, 20, 23, "turns")


func test_it_ignores_a_player_behind_it_or_beyond_six_tiles():
	var player := add_player(-50)
	var log := record(officer)
	for gap in [-0.4, 6.35]:
		for _tick in 60:
			player.position.x = (feet(officer).x + gap) * TILE
			await ticks(1)
	check_eq(log.names([]), [], "signals")
	player.position.x = (feet(officer).x + 6.2) * TILE
	await ticks(1)
	check_eq(officer.get_state(), EnemyBrain2D.ALERT, "the state with a player just in sight")


func test_it_alerts_attacks_hits_once_and_goes_back_to_patrol():
	var player := add_player(4.5)
	var log := record(officer)
	var shown := []
	player.hurt.connect(func(): shown.assign([sprite(officer).animation, sprite(officer).frame]))
	await until_state(officer, EnemyBrain2D.ATTACK)
	check_near(log.tick("state_changed", 1) - log.tick("state_changed"), 18, 1, "ticks of alert")
	check_between(4.25 - feet(officer).x, 1.45, 1.5, "tiles to the player's box")
	check_eq(officer.get_target(), player, "the target")

	await until_signal(log, "window_closed")
	check_eq(player.hits, [10], "hits")
	check_eq(shown, [&"attack", 3], "the picture at the hit")
	check_eq(player.knockback, Vector2(5 * TILE, 0), "the knockback")
	player.position.x = 50 * TILE
	await until_signal(log, "attack_finished")
	var states := log.all("state_changed").map(func(event): return event.args[1])
	check_eq(states, [1, 2, 3, 0], "states")
	var swing := "attack_started strike_started window_opened hit_landed window_closed"
	check_eq(" ".join(log.names()), swing + " attack_finished", "signals")
	check_beat(await pace(officer, 8), 0, 5)


func test_pitfall_windup_it_hurts_only_on_frames_three_to_five():
	var player := add_player(50)
	var hurting := []
	for frame in 8:
		officer.start_attack()
		await until(func(): return sprite(officer).frame == frame, 1, "frame %d" % frame)
		player.hits.clear()
		player.position.x = (feet(officer).x + officer.facing) * TILE
		await ticks(3)
		player.position.x = 50 * TILE
		if player.hits:
			hurting.append(frame)
		await until_state(officer, EnemyBrain2D.PATROL)
	check_eq(hurting, [3, 4, 5], "the frames that hurt")


func test_pitfall_switch_a_hundred_logics_are_only_data():
	var logics := {}
	for number in 100:
		logics["clerk_%d" % number] = {"extends": "officer", "patrol_speed": number / 25.0}
	use_logics(logics)
	add_slab(-100, 100, 10)
	var clerks := logics.keys().map(func(name): return add_guard(0, 10, {"logic": name}))
	await ticks(2)
	var starts := clerks.map(feet)
	await seconds(1)
	for number in 100:
		check_near(feet(clerks[number]).x - starts[number].x, number / 25.0, 0.01, "tiles walked")


func test_pitfall_ticking_only_guards_near_the_camera_move():
	add_slab(0, 400, 5)
	add_camera()
	var far := range(50, 350).map(func(x): return add_guard(x, 5))
	await ticks(3)
	var starts := far.map(feet)
	check_beat(await pace(officer, 8), 0, 5)
	check_eq(far.map(feet), starts, "the places of the far guards")
	check(far.all(func(brain): return brain.is_asleep()), "all far guards sleep")
