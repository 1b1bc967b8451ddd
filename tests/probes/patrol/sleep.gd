extends "res://tests/harness/probe_2d.gd"
## Guards far outside the camera's view sleep.


func before_each():
	add_slab(-300, 300)


func test_with_no_camera_none_sleeps():
	var guard := add_guard(200)
	await seconds(1)
	check(not guard.is_asleep() and feet(guard).x > 201, "it walks")


func test_it_wakes_before_it_comes_into_view_and_sleeps_again():
	var camera := add_camera()
	var guard := add_guard(100, 0, {"patrol_left": 0, "patrol_right": 0})
	await ticks(3)
	check(guard.is_asleep(), "it sleeps")
	while guard.is_asleep() and camera.position.x < 100 * TILE:
		camera.position.x += TILE
		await ticks(1)
	check_between(100 - camera.position.x / TILE, 12, 16, "tiles from the middle of a view of 20")
	camera.position.x = 0
	await ticks(3)
	check(guard.is_asleep(), "it sleeps again")


func test_it_wakes_when_the_camera_goes_or_zooms_out():
	var camera := add_camera()
	var guards := [add_guard(40), add_guard(250)]
	var asleep := func(): return guards.map(func(guard): return guard.is_asleep())
	await ticks(3)
	camera.zoom /= 4
	await ticks(3)
	check_eq(asleep.call(), [false, true], "asleep")
	camera.free()
	await ticks(2)
	check_eq(asleep.call(), [false, false], "asleep")


func test_a_sleeper_that_is_moved_into_view_wakes():
	add_camera()
	var squad: Node2D = add(Node2D.new())
	var guard := add_guard(100)
	guard.get_parent().reparent(squad)
	for moved in [guard.get_parent(), squad]:
		await ticks(4)
		check(guard.is_asleep(), "it sleeps")
		moved.position.x -= 100 * TILE
		await ticks(3)
		check(not guard.is_asleep(), "it is awake")
		check_near(feet(guard).x, 0.0, 0.5, "its place")
		guard.get_parent().position.x += 100 * TILE


func test_a_sleeper_can_be_killed_alerted_and_freed():
	add_camera()
	var player := add_player(0)
	var guards := [add_guard(100), add_guard(30), add_guard(120)]
	var log := record(guards[0])
	await ticks(3)
	guards[0].take_hit(99)
	guards[1].alert()
	guards[2].get_parent().free()
	await until_signal(log, "death_finished")
	await until(func(): return not player.hits.is_empty(), 15, "a hit from the alerted guard")
	check(guards[0].is_asleep(), "the dead one sleeps")


func test_riders_and_those_that_may_not_sleep_stay_awake():
	add_camera()
	add(Build2D.slab(98, 102, -3, AnimatableBody2D.new()))
	var guards := [add_guard(100, -3), add_guard(100), add_guard(100)]
	await ticks(3)
	guards[1].can_sleep = false
	await ticks(3)
	check_eq(guards.map(func(guard): return guard.is_asleep()), [false, false, true], "asleep")
