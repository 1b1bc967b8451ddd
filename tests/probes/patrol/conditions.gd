extends "res://tests/harness/probe_2d.gd"
## What games do to a guard: they free, pause, move and pool it, and load it on threads.

const SIGNALS := ["state_changed", "attack_started", "window_opened", "hit_landed", "window_closed"]


func before_each():
	add_slab()


func test_the_target_is_freed_or_dies_and_it_turns_to_the_living():
	for fate in ["freed in the windup", "freed by the hit", "dead"]:
		var first := add_player(1)
		var second := add_player(4)
		var guard := add_guard(0, 0, {"target": first})
		var log := record(guard)
		await until_signal(log, "attack_started")
		match fate:
			"freed in the windup":
				first.free()
			"freed by the hit":
				guard.hit_landed.connect(func(target, _hit): target.free(), CONNECT_ONE_SHOT)
			"dead":
				first.is_alive = false
		await until(func(): return not second.hits.is_empty(), 10, "a hit on the second player")
		check_eq([log.count("attack_finished"), log.count("attack_cancelled")], [1, 0], fate)
		check(fate == "dead" or guard.target == null, "a freed target reads as null")
		guard.get_parent().free()
		second.free()


func test_the_target_frees_the_guard_that_hits_it():
	var player := add_player(1)
	var body := add_guard().get_parent()
	var other := record(add_guard(-0.2))
	player.hurt.connect(func(): body.free(), CONNECT_ONE_SHOT)
	await until_signal(other, "attack_finished")
	check_eq([is_instance_valid(body), player.hits], [false, [10, 10]], "the guard and the hits")


func test_a_handler_of_any_signal_kills_the_guard_and_frees_and_spawns_others():
	add_player(1)
	for signal_name in SIGNALS:
		var guard := add_guard()
		var other := add_guard().get_parent()
		var log := record(guard)
		var meddle := func(..._arguments):
			guard.kill()
			other.free()
			add_guard(-50).take_hit(1)
		guard.connect(signal_name, meddle, CONNECT_ONE_SHOT)
		await until_signal(log, "death_finished")
		check_eq(log.count("attack_cancelled"), log.count("attack_started"), signal_name)
		check_eq(log.count("window_closed"), log.count("window_opened"), signal_name)
		check_eq(log.count("died"), 1, signal_name)


func test_a_sprite_signal_may_call_the_brain_or_cancel_the_hit():
	var player := add_player(1)
	var guard := add_guard()
	var on_frame := func():
		if guard.get_phase() == "active":
			guard.stagger()
	sprite(guard).frame_changed.connect(on_frame)
	await until_signal(record(guard), "attack_cancelled", 2)
	check_eq(player.hits, [], "hits")


func test_a_handler_changes_the_scene():
	var scene := Node2D.new()
	get_tree().root.add_child(scene)
	get_tree().current_scene = scene
	add_player(1)
	var guards := [add_guard(0, 0, {"logic": "soldier"}), add_guard(0, 0, {"logic": "soldier"})]
	guards.map(func(guard): guard.get_parent().reparent(scene))
	var next := Build2D.pack(Node2D.new())
	guards[0].shot_released.connect(func(_at): get_tree().change_scene_to_packed(next))
	var gone: WeakRef = weakref(scene)
	await until(func(): return gone.get_ref() == null, 5, "the scene to change")
	await until_signal(record(add_guard()), "hit_landed")


func test_an_attack_can_start_in_attack_finished():
	var guard := add_guard()
	var log := record(guard)
	guard.attack_finished.connect(func(id): check(guard.start_attack(id), "it starts"))
	check(not guard.start_attack("unknown") and guard.start_attack(), "only a known attack starts")
	await until_signal(log, "attack_finished", 3)
	check_near(log.tick("attack_finished", 2) - log.tick("attack_finished"), 96, 1, "ticks")


func test_pausing_stops_a_swing_which_then_carries_on():
	add_player(1)
	for way in ["paused", "process_mode", "time_scale", "engine"]:
		var guard := add_guard()
		var log := record(guard)
		var hold := func(is_held: bool):
			match way:
				"paused":
					get_tree().paused = is_held
				"process_mode":
					guard.get_parent().process_mode = PROCESS_MODE_DISABLED if is_held else 0
				"time_scale":
					guard.time_scale = 0 if is_held else 1
				"engine":
					Engine.time_scale = 0 if is_held else 1
		await until_signal(log, "attack_started")
		hold.call(true)
		await ticks(50)
		hold.call(false)
		await until_signal(log, "hit_landed")
		check_near(log.tick("hit_landed") - log.tick("attack_started"), 68, 1, way)
		guard.get_parent().free()


func test_a_paused_shot_hangs_in_the_air():
	add_player(4.25)
	var log := record(add_guard(0, 0, {"logic": "soldier"}))
	await until_signal(log, "shot_released")
	get_tree().paused = true
	await ticks(50)
	get_tree().paused = false
	await until_signal(log, "hit_landed")
	check_near(log.tick("hit_landed") - log.tick("shot_released"), 50 + 29, 1, "ticks of flight")


func test_a_swing_lands_on_time_after_a_reparent():
	add_player(1)
	var guard := add_guard()
	var log := record(guard)
	await until_signal(log, "attack_started")
	var elsewhere: Node2D = add(Node2D.new())
	elsewhere.position = Vector2(300, -70)
	guard.get_parent().reparent(elsewhere)
	await until_signal(log, "hit_landed")
	check_near(log.tick("hit_landed") - log.tick("attack_started"), 18, 1, "ticks of windup")
	check_near(feet(guard), Vector2.ZERO, 0.01, "its place")


func test_a_teleport_holds_even_in_a_handler():
	add_player(1)
	var guard := add_guard()
	guard.window_opened.connect(func(_id): guard.get_parent().position.x = -40 * TILE)
	var log := record(guard)
	await until_signal(log, "attack_finished")
	check_near(feet(guard), Vector2(-40, 0), 0.05, "its place")
	check_eq(log.count("hit_landed"), 0, "hits")


func test_a_pooled_guard_is_as_new():
	var guard := add_guard()
	var body := guard.get_parent()
	var log := record(guard)
	await ticks(2)
	var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
	for life in 1000:
		guard.kill()
		remove_child(body)
		guard.reset()
		body.position.x = (life % 7) * TILE
		add_child(body)
		await ticks(1)
	check_eq(Performance.get_monitor(Performance.OBJECT_COUNT), objects, "objects")
	check_eq([log.count("died"), guard.get_health()], [1000, 30], "deaths and health")
	var player := add_player(feet(guard).x + 1)
	await until_signal(log, "attack_finished")
	check_eq(player.hits, [10], "hits")


func test_logic_art_and_place_may_be_set_after_add_child():
	var guard := add_guard(-60)
	var late := sprite(guard)
	guard.get_parent().remove_child(late)
	guard.logic = "captain"
	check_eq(guard.get_max_health(), 60, "health, asked early")
	guard.add_sibling(late)
	guard.get_parent().position = Vector2.ZERO
	add_player(-1)
	await until_signal(record(guard), "hit_landed")
	check_eq(late.animation, &"attack", "the animation")


func test_a_target_exactly_at_the_guard_keeps_its_facing():
	add_player(0)
	var guard := add_guard(0, 0, {"facing": -1})
	await until_signal(record(guard), "hit_landed", 2)
	check_eq([guard.facing, feet(guard)], [-1, Vector2.ZERO], "its facing and place")


func test_a_guard_is_loaded_and_instantiated_on_threads():
	var path := "res://platformer/guards/rat.tscn"
	ResourceLoader.load_threaded_request(path)
	var thread := Thread.new()
	var scene: PackedScene = ResourceLoader.load_threaded_get(path)
	thread.start(scene.instantiate)
	var body: Node2D = add(thread.wait_to_finish())
	add_player(3)
	await until_signal(record(body.get_node("EnemyBrain2D")), "hit_landed")


func test_a_guard_that_is_freed_in_its_window_closes_and_cancels_it():
	var guard := add_guard()
	var log := record(guard)
	guard.window_opened.connect(func(_id): guard.get_parent().queue_free())
	guard.start_attack()
	await seconds(1)
	check_eq(
		log.names().slice(-3), ["window_opened", "window_closed", "attack_cancelled"], "signals"
	)


func test_a_manual_clock_steps_it_even_outside_a_physics_tick():
	var guard := add_guard()
	var director := guard.get_director()
	director.manual_step = true
	await seconds(1)
	check_eq(feet(guard), Vector2.ZERO, "its place before a step")
	await get_tree().process_frame
	director.step(2.0)
	check_near(feet(guard), Vector2(3, 0), 0.01, "its place after one")
