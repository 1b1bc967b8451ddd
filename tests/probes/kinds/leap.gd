extends "base/travel.gd"


func _init():
	row = {"kind": "leap", "hit_reach": 1.5}
	aim_signal = "window_opened"
	hit_time = 0.6
	edge = Vector3(2, 0, 0)


func test_it_lands_where_the_target_was_when_the_window_opened():
	await begin()
	await until_signal(events, "strike_started")
	target.position = Vector3(3, 0, 5)
	await step_aside(4)
	await until_signal(events, "window_closed")
	check_near(body.position, Vector3(3, 0, 5), 0.1, "the landing")


func test_it_is_eased_out_of_the_target_that_it_landed_on():
	await begin()
	await finish()
	await seconds(1)
	check(body.position.distance_to(target.position) > 0.95, "they are apart")
	check_near(body.position.y, 0.0, 0.02, "the height")
