extends "support/duel.gd"
## Who is hit, and when, while an arc's window is open.


func test_a_player_in_the_arc_from_the_start_is_hit_once_in_each_swing():
	var player := add_target(NEAR)
	var heard := record(add_fighter())
	await until_signal(heard, "attack_finished", 2)
	check_eq(heard.names(), LANDED + LANDED)
	check_eq(heard.tick("hit_landed"), heard.tick("window_opened"), "the hit's tick")
	check_eq(player.hits.size(), 2)


func test_a_player_who_steps_out_and_in_again_is_hit_once():
	var player := add_target(NEAR)
	var brain := add_fighter()
	var heard := record(brain)
	await until_signal(heard, "hit_landed")
	player.position.z = 9
	await ticks(3)
	player.position = NEAR
	await ticks(3)
	check_eq(brain.get_phase(), "active")
	await until_signal(heard, "attack_finished")
	check_eq(player.hits.size(), 1)


func test_an_enemy_hurt_one_tick_into_its_window_hits_no_one():
	await _interrupt(func(brain): brain.take_hit(1))


func test_an_enemy_killed_one_tick_into_its_window_hits_no_one():
	await _interrupt(func(brain): brain.kill())


func test_an_enemy_made_dormant_one_tick_into_its_window_hits_no_one():
	await _interrupt(func(brain): brain.dormant = true)


func test_an_enemy_whose_brain_is_freed_one_tick_into_its_window_hits_no_one():
	await _interrupt(func(brain): brain.free())


func test_a_target_exactly_at_the_enemy_or_straight_above_it_keeps_the_facing():
	for height in [0.0, 3.0]:
		for kind in KINDS:
			var player := add_target(Vector3(0, height, 0))
			var brain := add_fighter(kind)
			var body := body_of(brain)
			body.rotation.y = 1.0
			var heard := record(brain)
			await until_signal(heard, "window_opened")
			check_near(body.rotation, Vector3(0, 1, 0), 0.001, "%s at height %s" % [kind, height])
			await until_signal(heard, "attack_finished")
			check(body.transform.is_finite() and body.basis.y.is_equal_approx(Vector3.UP), kind)
			check(player.hits.all(func(hit): return hit.knockback.is_finite()), "the knockback")
			player.free()
			body.free()


func _interrupt(interruption: Callable) -> void:
	var player := add_target(NEAR)
	var brain := add_fighter()
	var arc := ArcHitArea.new()
	body_of(brain).add_child(arc)
	var heard := record(brain, SWING + ["attack_cancelled", "attack_finished"])
	await until_phase(brain, "windup")
	player.position.z = 9
	await until_signal(heard, "window_opened")
	await ticks(1)
	check(arc.is_open(), "the overlay is hot")
	interruption.call(brain)
	await ticks(1)
	check(not arc.is_open(), "the overlay is cleared")
	player.position = NEAR
	await ticks(15)
	check_eq(player.hits, [])
	check_eq(heard.names(), SWING + ["attack_cancelled"])
