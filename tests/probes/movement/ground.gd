extends "res://tests/harness/probe.gd"
## Walking against Godot's own physics. The enemy starts near the origin, and heads for +Z.

var brain: EnemyBrain
var body: CharacterBody3D
var events: Recorder


func brain_variants():
	return BOTH_MOVERS


func chase(target_at: Vector3, from := Vector3.ZERO):
	use_table({})
	add_target(target_at)
	brain = add_enemy("", from, {"detection_range": 50})
	body = brain.get_parent()
	events = record(brain)


## Every place of the body, for `limit` seconds or until it starts an attack.
func trail(limit: float) -> Array:
	var places := []
	while places.size() < limit * 60 and events.count("attack_started") == 0:
		await ticks(1)
		places.append(body.position)
	return places


## A slope that starts at z = 2 and rises, or with negative degrees falls, for 4 m, to a plateau.
## Returns the plateau's height.
func add_slope(degrees: float) -> float:
	var angle := deg_to_rad(degrees)
	var rise := 4 * tan(angle)
	add_wall(Vector3(0, -0.5, -3), Vector3(6, 1, 10))
	var slope := add_wall(Vector3(0, rise / 2, 4), Vector3(6, 1, 4 / cos(angle)))
	slope.rotation.x = -angle
	slope.position -= slope.basis.y * 0.5
	add_wall(Vector3(0, rise - 0.5, 11), Vector3(6, 1, 10))
	return rise


func check_follows_slope(degrees: float):
	var rise := add_slope(degrees)
	chase(Vector3(0, rise, 11))
	var gaps := (await trail(15)).map(func(at): return at.y - rise * clampf((at.z - 2) / 4, 0, 1))
	check_eq(events.count("attack_started"), 1, "the attacks")
	check_between(gaps.min(), -0.08, 0.2, "the least height above the floor")
	check_between(gaps.max(), -0.08, 0.2, "the greatest height above the floor")


func test_it_falls_to_the_floor():
	add_floor()
	chase(Vector3(0, 0, 20), Vector3(0, 5, 0))
	await seconds(0.5)
	check_near(body.position.y, 2.5, 0.25, "the height after half a second")
	await seconds(0.5)
	check_near(body.position.y, 0.0, 0.02, "the height on landing")


func test_it_dies_when_it_has_fallen_its_kill_depth():
	var ground := add_floor()
	chase(Vector3(0, 0, 20))
	brain.kill_depth = 12
	await seconds(0.5)
	ground.free()
	await until_signal(events, "died")
	check_near(body.position.y, -12.2, 0.3, "the height at which it dies")


func test_it_walks_up_a_slope():
	await check_follows_slope(30)


func test_it_walks_down_a_slope():
	await check_follows_slope(-30)


func test_it_does_not_climb_a_cliff():
	chase(Vector3(0, add_slope(65), 11))
	check((await trail(8)).all(func(at): return at.y < 0.6 and at.y > -0.05), "it stays below")


func test_it_stops_at_a_wall_that_has_no_way_round():
	add_floor(12)
	add_wall(Vector3(0, 2, 2), Vector3(14, 4, 0.1))
	chase(Vector3(0, 0, 5.5))
	var depths := (await trail(10)).map(func(at): return at.z)
	check_between(depths.max(), 1.0, 1.47, "the nearest that it gets")


func test_it_stops_at_a_ledge_and_is_not_knocked_off():
	add_wall(Vector3(0, -0.5, 0), Vector3(6, 1, 6))
	chase(Vector3(0, 0, 12))
	var places := await trail(6)
	brain.take_hit(1, Vector3(0, 0, 30))
	places += await trail(2)
	check_between(places.map(func(at): return at.z).max(), 2.0, 3.0, "the nearest that it gets")
	check(places.all(func(at): return absf(at.y) < 0.05), "it keeps to the floor")


func test_it_is_not_knocked_through_a_wall():
	add_floor()
	add_wall(Vector3(0, 2, -1), Vector3(14, 4, 0.05))
	chase(Vector3(0, 0, 12))
	await ticks(2)
	brain.take_hit(1, Vector3(0, 0, -200))
	check_between((await trail(1)).map(func(at): return at.z).min(), -0.5, 0.0, "its farthest")


func test_it_sidesteps_a_pillar():
	add_floor()
	add_wall(Vector3(0, 2, 4), Vector3(2, 4, 2))
	chase(Vector3(0, 0, 10))
	var places := await trail(15)
	check_eq(events.count("attack_started"), 1, "the attacks")
	check(not places.any(func(at): return absf(at.x) < 1.3 and absf(at.z - 4) < 1.3), "outside")


func test_it_follows_a_navigation_mesh_out_of_a_dead_end():
	var region: NavigationRegion3D = add(NavigationRegion3D.new())
	region.add_child(Build.ground(30))
	region.add_child(Build.box(Vector3(0, 2, 3), Vector3(8.5, 4, 0.5)))
	for side in [-4, 4]:
		region.add_child(Build.box(Vector3(side, 2, -1), Vector3(0.5, 4, 8)))
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.geometry_parsed_geometry_type = (
		NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	)
	region.navigation_mesh.agent_radius = 0.75
	region.bake_navigation_mesh(false)
	await ticks(3)
	chase(Vector3(0, 0, 8))
	var places := await trail(20)
	check_eq(events.count("attack_started"), 1, "the attacks")
	check(places.any(func(at): return at.z < -5), "it went out by the open end")
	check(places.all(func(at): return absf(at.y) < 0.05), "it keeps to the floor")


func test_walking_enemies_keep_apart_and_out_of_their_target():
	add_floor()
	chase(Vector3(0, 0, 8))
	var brains := [brain] + [1, 2, 3].map(func(z): return add_enemy("", Vector3(0, 0, 1.2 * z)))
	for enemy in brains:
		enemy.can_attack = false
	await seconds(8)
	var places: Array = brains.map(func(enemy): return enemy.get_parent().position)
	places.append(Vector3(0, 0, 8))
	for first in places.size():
		check_near(places[first].y, 0.0, 0.02, "a height")
		for second in first:
			check(places[first].distance_to(places[second]) > 0.85, "apart: %s" % [places])
