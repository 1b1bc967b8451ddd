extends "res://tests/harness/probe.gd"
## The stealth demo, as its autopilot plays it and as a careless player would.

var scene: Node
var body: Node3D


func before_each():
	scene = add(load("res://stealth/stealth.tscn").instantiate())
	body = scene.watchman.get_parent()


func test_the_thief_slips_past_and_the_watchman_searches_for_the_stone_and_goes_back():
	var ending := record(scene, ["finished"])
	var stones := record(scene.thief, ["stone_landed"])
	await until(func(): return scene.thief.position.z < -2, 20, "the crossing")
	check(
		body.position.x > 0 and stones.events.is_empty(), "he is on his way, with his back turned"
	)
	check_eq(scene.watchman.get_errand(), "patrolling")
	await until_signal(stones, "stone_landed", 1, 30)
	await ticks(2)
	check_eq(scene.watchman.get_errand(), "searching")
	var stone: Vector3 = stones.args("stone_landed")[0] + Vector3.UP * 0.9
	await until(func(): return body.position.distance_to(stone) < 1.1, 15, "his arrival")
	await until_signal(ending, "finished")
	await until(func(): return body.position.x < -5.5, 20, "the far end of his route")
	check_near(body.position.z, -0.3, 0.35, "his place across the route")
	check_eq(scene.times_seen, 0)


func test_one_who_steps_out_in_front_of_him_is_struck_and_is_lost_by_hiding():
	scene.get_node("Autopilot").free()
	var events := record(scene.watchman, ["target_noticed", "hit_landed", "target_lost"])
	scene.thief.position = Vector3(0, 0, 0)
	await until_signal(events, "hit_landed")
	check_eq(events.args("target_noticed"), [scene.thief])
	scene.thief.position = Vector3(1, 0, -6.3)
	await seconds(0.8)
	scene.thief.position = Vector3(0, 0, 4.2)
	await until_signal(events, "target_lost", 1, 5)
	check_eq(scene.watchman.get_errand(), "searching")
	await until(func(): return scene.watchman.get_errand() == "patrolling", 15, "his route")
