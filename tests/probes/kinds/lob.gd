extends "base/kind.gd"


func _init():
	row = {"kind": "lob", "hit_reach": 1.5}
	aim_signal = "window_opened"
	hit_time = 0.35 + 0.9
	edge = Vector3(2, 0, 0)
	is_released = true


func test_it_lands_where_the_target_was_at_the_release_on_all_who_are_there():
	await begin()
	await until_signal(events, "strike_started")
	target.position = Vector3(4, 0, 5)
	var other := add_target(Vector3(5.5, 0, 5))
	await finish()
	check_near(events.args("shot_ended")[0], target.position, 0.05, "the landing")
	check_eq(events.args("shot_ended")[1], "landed", "the reason")
	check_eq([target.hits.size(), other.hits.size()], [1, 1], "the hits")


func test_it_clears_a_low_wall():
	await begin()
	block_at(3, 1.0)
	await finish()
	check_eq(target.hits.size(), 1, "the hits")


func test_a_high_wall_stops_it():
	await begin()
	block_at(3)
	await finish()
	check_untouched()
	check_eq(events.args("shot_ended")[1], "wall", "the reason")


func test_missile_waves_share_one_resolution():
	await begin({"missile_waves": true})
	await finish()
	check_eq([events.count("shot_released"), target.hits.size()], [6, 1], "the shots and hits")
