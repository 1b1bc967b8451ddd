extends "support/bestiary.gd"

var roller: Film


func before_each():
	super()
	roller = film("rohjade")
	approach(roller, 6.0)


func test_it_curls_up_rolls_through_the_player_and_falls_over():
	await until_clip(roller, "trf2")
	check_near(roller.body.position.z, 9.0, 0.05, "where the roll ends")
	check_eq(player.hits.map(func(hit): return hit.knockdown), [true], "knockdowns")
	await seconds(0.5)
	check_eq(roller.brain.take_hit(10), 20, "the damage taken on its back")
	await until_clip(roller, "wlk")
	check_eq(roller.clips(), ["stt", "wat1", "trf1", "wat3", "trf2"], "the clips")
	for clip in ["stt", "trf1", "trf2"]:
		check_played_in_place(roller, clip)
	check_upright()


func test_the_ball_turns_forward_twice_a_second_about_its_centre():
	await until_rolling()
	var centre := Vector3.UP * 0.7
	for _tick in 20:
		var before := roller.model.basis
		await ticks(1)
		var turn := (roller.model.basis * before.inverse()).get_rotation_quaternion()
		check_near(rad_to_deg(turn.get_angle()), 720 * TICK, 0.1, "degrees in a tick")
		check_near(turn.get_axis().normalized(), Vector3.RIGHT, 0.01, "the axle")
		check_near(roller.model.transform * centre, centre, 0.001, "the ball's centre")
	check_near(roller.body.basis.y, Vector3.UP, 0.0001, "the body's own up")


func test_it_is_upright_after_a_wall():
	add_wall(Vector3(0, 1.5, 4), Vector3(40, 3, 0.2))
	await until_rolling()
	await until_clip(roller, "trf2")
	check_between(roller.body.position.z, 3.0, 3.25, "where it stops")
	check_eq(player.hits, [], "hits")
	check_upright()


func test_it_is_upright_after_a_ledge():
	ground.position.z = -50 + 4
	await until_rolling()
	await until_clip(roller, "trf2")
	check_between(roller.body.position.z, 3.0, 4.0, "where it stops")
	check_upright()


func test_it_is_upright_after_any_order_that_ends_the_roll():
	for order in ["stagger", "cancel_attack", "reset", "kill"]:
		approach(roller, 6.0)
		await until_rolling()
		roller.brain.call(order)
		await ticks(2)
		check_upright(order)


func until_rolling() -> void:
	await until_clip(roller, "wat3")
	await ticks(8)
	check(roller.model.basis.y.dot(Vector3.UP) < 0.5, "it is rolling")


func check_upright(after := "the roll") -> void:
	check(roller.model.transform.is_equal_approx(Transform3D.IDENTITY), "upright after " + after)
