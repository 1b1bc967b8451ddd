extends "base/travel.gd"


func _init():
	row = {"kind": "lunge", "hit_reach": 0.8, "max_range": 6}
	distance = 4.0
	hit_time = 0.35 + 0.25 * (4 - 1.3) / 4.5
	edge = Vector3(1.3, 0, 0)


func test_a_hit_does_not_stop_it_short_of_the_distance_and_a_half_metre():
	await begin()
	target.collision_layer = 0
	target.collision_mask = 0
	await until_signal(events, "window_closed")
	check_eq(target.hits.size(), 1, "the hits")
	check_near(body.position.z, 4.5, 0.1, "where it stops")


func test_it_passes_through_other_characters():
	var bystander := add(Build.character(Vector3(0, 0, 1.5)))
	bystander.collision_layer = 2
	bystander.collision_mask = 2
	await begin()
	await until_signal(events, "window_closed")
	check_eq(target.hits.size(), 1, "the hits")
	check_near(body.position.z, 3.0, 0.03, "where the solid target stops it")


func test_max_range_caps_it():
	await begin()
	target.position.z = 12
	await until_signal(events, "window_closed")
	check_near(body.position.z, 6.0, 0.1, "where it stops")
