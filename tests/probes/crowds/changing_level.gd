extends "res://tests/harness/probe.gd"
## The level is asked about seldom, and these are what that could miss. The enemy heads for +Z.

var brain: EnemyBrain
var body: CharacterBody3D


func brain_variants():
	return BOTH_MOVERS


func chase(target_at: Vector3, from := Vector3.ZERO, stats := {}):
	use_table({})
	add_target(target_at)
	brain = add_enemy("", from, stats.merged({"detection_range": 50}))
	body = brain.get_parent()


func trail(duration: float) -> Array:
	var places := []
	for _tick in roundi(duration * 60):
		await ticks(1)
		places.append(body.global_position)
	return places


func add_platform(size: Vector3) -> AnimatableBody3D:
	var platform := AnimatableBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	collider.position.y = -size.y / 2
	platform.add_child(collider)
	return add(platform)


func test_a_door_that_closes_just_ahead_stops_it_at_any_point_of_its_stride():
	add_floor(30)
	chase(Vector3(0, 0, 14))
	for delay in range(30, 50, 3):
		body.position = Vector3.ZERO
		await ticks(delay)
		var door_at := body.position.z + 0.6
		var door := add_wall(Vector3(0, 2, door_at), Vector3(40, 4, 0.05))
		var depths := (await trail(1.5)).map(func(at): return at.z)
		check(depths.max() < door_at, "before the door that closed after %d ticks" % delay)
		check(depths.back() < door_at - 0.45, "and clear of it: %s" % (door_at - depths.back()))
		door.free()


func test_it_goes_through_a_door_that_opens():
	add_floor(30)
	var door := add_wall(Vector3(0, 2, 2), Vector3(40, 4, 0.2))
	chase(Vector3(0, 0, 14))
	await seconds(2)
	door.free()
	await seconds(2)
	check(body.position.z > 3, "through, at %s" % body.position)


func test_it_falls_when_the_floor_goes_from_under_it_walking():
	var ground := add_floor()
	chase(Vector3(0, 0, 40))
	await seconds(1)
	ground.free()
	await seconds(1)
	check(body.position.y < -2, "falling, at %s" % body.position)


func test_it_falls_when_the_floor_goes_from_under_it_standing():
	var ground := add_floor()
	chase(Vector3(0, 0, 1.05))
	brain.can_attack = false
	await seconds(1)
	ground.free()
	await seconds(1)
	check(body.position.y < -4, "falling, at %s" % body.position)


func test_it_stops_at_a_bridge_that_has_gone():
	add_wall(Vector3(0, -0.5, 0), Vector3(4, 1, 6))
	var bridge := add_wall(Vector3(0, -0.5, 6), Vector3(4, 1, 6))
	chase(Vector3(0, 0, 14))
	await seconds(1.2)
	bridge.free()
	check((await trail(4)).all(func(at): return at.z < 3 and at.y > -0.05), "it stays on")


func test_it_rides_a_platform_that_moves_rises_and_turns():
	var platform := add_platform(Vector3(6, 1, 6))
	use_table({"foe": {"fsm": {"search_clip": "wat"}}})
	brain = add_enemy("foe", Vector3(1.5, 0, 0))
	await ticks(10)
	for tick in 180:
		var time := tick / 60.0
		var place := Vector3(3 * time, sin(2 * time), 0)
		platform.transform = Transform3D(Basis(Vector3.UP, time), place)
		await ticks(1)
	await ticks(3)
	var aboard := platform.to_local(brain.get_parent().global_position)
	check_near(aboard, Vector3(1.5, 0, 0), 0.1, "its place on the platform")


func test_it_chases_and_hits_on_a_moving_platform():
	var platform := add_platform(Vector3(4, 1, 14))
	chase(Vector3(0, 0, 6), Vector3(0, 0, -3))
	var target: Node3D = get_tree().get_first_node_in_group("player")
	target.reparent(platform)
	for _tick in 420:
		platform.position.x += 2 / 60.0
		await ticks(1)
	check_eq(target.hits.size(), 1, "the hits")
	check_near(body.position.y, 0.0, 0.05, "its height")


func test_it_walks_up_and_down_stairs():
	add_floor(8)
	for step in 5:
		add_wall(Vector3(0, 0.1 + 0.2 * step, 5), Vector3(8, 0.2, 6 - 0.8 * step))
	add_wall(Vector3(0, -0.5, 10), Vector3(8, 1, 12))
	chase(Vector3(0, 0, 14))
	var heights := (await trail(8)).map(func(at): return at.y)
	check_near(heights.max(), 1.0, 0.1, "the top")
	check(body.position.z > 9 and absf(body.position.y) < 0.05, "down, at %s" % body.position)


func test_it_never_walks_into_a_box_that_is_too_high_to_step_on():
	add_floor(12)
	chase(Vector3(0, 0, 5.9))
	brain.can_attack = false
	for height in [0.45, 0.5, 0.6, 0.7, 0.8, 1.0]:
		var box := add_wall(Vector3(0, height / 2, 3.5), Vector3(14, height, 3))
		body.position = Vector3(0, 0, -height)
		var depths := (await trail(3)).map(func(at): return at.z)
		check_between(depths.max(), 1.0, 2.0, "its farthest at a box of %s m" % height)
		box.free()


func test_it_never_walks_into_the_side_of_a_ramp():
	add_floor()
	var ramp := add_wall(Vector3(0, 0.75, 4), Vector3.ONE)
	var wedge := PrismMesh.new()
	wedge.left_to_right = 1.0
	wedge.size = Vector3(6, 1.5, 3.5)
	ramp.get_child(0).shape = wedge.create_convex_shape()
	chase(Vector3(2, 1.25, 4), Vector3.ZERO, {"collision_radius": 0.55})
	brain.can_attack = false
	for start in [-4.0, -3.0, -2.5, -2.0, -1.5, -1.0]:
		body.position = Vector3(start, 0, 1.2)
		var is_over := func(at): return absf(at.x) < 2.9 and absf(at.z - 4) < 1.3
		var depths := (await trail(4)).filter(is_over).map(func(at): return (at.x + 3) / 4 - at.y)
		check(depths.all(func(depth): return depth < 0.2), "on it, not in it, from %s" % start)
