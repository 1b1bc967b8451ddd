extends "kind.gd"
## What must also hold for the kinds in which the enemy itself moves.


func test_it_travels_only_in_its_window():
	await begin()
	await until(func(): return brain.get_phase() == "active", 5, "the window")
	check_near(body.position.z, 0.0, 0.4, "the place at the opening")
	await until_signal(events, "window_closed")
	var reached := body.position
	check(reached.z > 2, "it travelled")
	target.position.x = 10
	await until(func(): return brain.get_phase() == "recovery", 1, "the recovery")
	await seconds(0.25)
	check_near(body.position, reached, 0.02, "the place in the recovery")


func test_a_wall_stops_it_and_shields_the_target():
	await begin()
	block_at(distance - 0.7)
	await until_signal(events, "window_closed")
	check_between(body.position.z, distance - 1.7, distance - 1.15, "where it stops")
	await finish()
	check_untouched()
	check_ended_by("attack_finished")


func test_a_ledge_stops_it():
	cut_floor_at(1.5)
	await begin()
	await step_aside(3)
	await until_signal(events, "window_closed")
	target.position = Vector3(0, 0, distance)
	check_between(body.position.z, 0.4, 1.5, "where it stops")
	await seconds(5)
	check_near(body.position.y, 0.0, 0.02, "the height")


func test_it_passes_through_other_characters():
	add(Build.character(Vector3(0, 0, 1.5)))
	await begin()
	await finish()
	check_eq(target.hits.size(), 1, "the hits")
	check(body.position.z > 2, "it is past the bystander")
