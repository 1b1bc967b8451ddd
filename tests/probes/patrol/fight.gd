extends "res://tests/harness/probe_2d.gd"
## Blows and shots, given and taken, and what the director changes about them.


func before_each():
	add_slab()


func test_a_dodge_uses_up_the_swing():
	var player := add_player(1)
	player.dodging = true
	var log := record(add_guard())
	await until_signal(log, "hit_dodged")
	player.dodging = false
	await until_signal(log, "attack_finished")
	check_eq([player.hits, log.count("hit_dodged")], [[], 1], "hits and dodges")
	await until_signal(log, "hit_landed")


func test_a_soldier_shoots_and_a_rat_lobs():
	for case in [["soldier", "projectile", "contact", 8], ["rat", "lob", "landed", 12]]:
		var player := add_player(4.5)
		var guard := add_guard(0, 0, {"logic": case[0]})
		var log := record(guard)
		await until_signal(log, "shot_ended")
		check_eq(log.args("hit_landed")[1].kind, case[1], "the kind")
		check_eq(log.args("shot_ended")[1], case[2], "the reason")
		check_eq(player.hits, [case[3]], "hits")
		guard.get_parent().free()
		player.free()


func test_a_fast_shot_stops_at_a_thin_wall():
	Engine.physics_ticks_per_second = 10
	var player := add_player(5)
	add(Build2D.with_box(StaticBody2D.new(), Vector2(2, 200), Vector2(4 * TILE, 0)))
	var attacks := [{"kind": "projectile", "projectile_speed": 60}]
	var log := record(add_guard(0, 0, {"overrides": {"attacks": attacks}}))
	await until_signal(log, "shot_ended")
	check_eq([log.args("shot_ended")[1], player.hits], ["wall", []], "the reason and the hits")


func test_a_shot_carries_the_games_scene_and_outlasts_its_guard():
	var player := add_player(6)
	var look := Node2D.new()
	look.add_to_group("bullets", true)
	var guard := add_guard(0, 0, {"logic": "soldier", "projectile_scene": Build2D.pack(look)})
	var log := record(guard.get_director())
	await until_signal(record(guard), "shot_released")
	guard.get_parent().free()
	await ticks(30)
	var bullet: Node2D = get_tree().get_first_node_in_group("bullets")
	check_near(bullet.global_position.x / TILE, 4.0, 0.15, "the bullet's place")
	await until_signal(log, "hit_landed")
	check_eq(log.args("hit_landed").slice(0, 2), [null, player], "the owner and the target")
	await ticks(2)
	check(not is_instance_valid(bullet), "the bullet is freed")


func test_a_hit_knocks_it_back_and_gives_iframes():
	var guard := add_guard()
	var log := record(guard)
	check_eq(guard.take_hit(10, Vector2(-10 * TILE, 0)), 10, "the damage taken")
	check_eq([guard.get_state(), sprite(guard).animation], [EnemyBrain2D.HURT, &"hurt"], "state")
	await until_state(guard, EnemyBrain2D.PATROL)
	check_near(feet(guard).x, -1.5, 0.05, "its place")
	check_eq(guard.take_hit(10), 0, "the damage taken during i-frames")
	await seconds(0.25)
	check_eq([guard.take_hit(10), guard.get_health()], [10, 10], "damage and health after them")
	check_eq(log.count("damaged"), 2, "damaged signals")


func test_a_hit_in_the_window_cancels_the_swing():
	var guard := add_guard()
	var log := record(guard)
	guard.start_attack("slash")
	await until_signal(log, "window_opened")
	guard.take_hit(1)
	var player := add_player(1)
	await seconds(0.3)
	check_eq(log.names().slice(-3), ["damaged", "window_closed", "attack_cancelled"], "signals")
	check_eq(player.hits, [], "hits")


func test_death_drops_loot_and_spawns_its_scene_even_in_a_physics_callback():
	var gem := Build2D.with_box(Area2D.new(), Vector2.ONE, Vector2.ZERO)
	gem.add_to_group("gems", true)
	var path := scratch_folder.path_join("gem.tscn")
	ResourceSaver.save(Build2D.pack(gem), path)
	var loot := [{"item": "gem", "count": 3, "scene": path}, {"item": "never", "chance": 0}]
	var guard := add_guard(4, 0, {"overrides": {"loot": loot, "stationary": true}})
	var log := record(guard)
	var trap: Area2D = add(Build2D.with_box(Area2D.new(), Vector2.ONE, Vector2(4 * TILE, -9)))
	trap.body_entered.connect(func(_body): guard.kill())
	await until_signal(log, "death_finished")
	var centre := Vector2(4 * TILE, -20)
	check_eq(log.names(), ["loot_dropped", "died", "death_finished"], "signals")
	check_eq(log.args("loot_dropped"), ["gem", 3, centre], "the loot")
	var places := get_tree().get_nodes_in_group("gems").map(func(node): return node.global_position)
	check_eq(places, [centre, centre, centre], "the gems")
	check_eq([sprite(guard).animation, sprite(guard).frame], [&"death", 5], "the picture")


func test_the_directors_difficulty_widens_sight():
	add_player(8.5)
	var guard := add_guard(0, 0, {"overrides": {"stationary": true}})
	await seconds(1)
	check_eq(guard.get_state(), EnemyBrain2D.PATROL, "the state on normal")
	guard.get_director().difficulty = "super-hard"
	await until_state(guard, EnemyBrain2D.ALERT)


func test_the_directors_hit_handler_may_change_a_hit():
	var player := add_player(1)
	var guard := add_guard()
	guard.get_director().hit_handler = func(_brain, _target, hit): hit.damage = 3
	await until_signal(record(guard), "hit_landed")
	check_eq(player.hits, [3], "hits")


func test_guards_take_turns_under_max_attackers():
	add_player(1)
	var guards := range(6).map(
		func(_n): return add_guard(0, 0, {"overrides": {"attack_cooldown": 0}})
	)
	var logs := guards.map(record)
	guards[0].get_director().max_attackers = 2
	var most := 0
	for _tick in 300:
		await ticks(1)
		most = maxi(most, guards.filter(func(guard): return guard.get_phase() != "").size())
	check_eq(most, 2, "the most attackers")
	check(logs.all(func(log): return log.count("hit_landed") > 0), "each had a turn")


func test_a_disabled_attacker_holds_no_turn():
	var player := add_player(1)
	var first := add_guard()
	first.get_director().max_attackers = 1
	await until_state(first, EnemyBrain2D.ATTACK)
	first.get_parent().process_mode = PROCESS_MODE_DISABLED
	await until_signal(record(add_guard()), "hit_landed")
	check_eq(player.hits, [10], "hits")


func test_an_assigned_or_alerted_target_needs_no_group():
	var bystander := add_player(3)
	var quarries := [add_player(5), add_player(-12)]
	bystander.position.y = -0.99 * TILE - 20
	quarries.map(func(quarry): quarry.remove_from_group("player"))
	add_guard(0, 0, {"target": quarries[0]})
	add_guard(-1).alert(quarries[1])
	await until(func(): return quarries.all(func(quarry): return quarry.hits), 10, "hits on both")
	check_eq(bystander.hits, [], "hits on the nearer player")
