extends "support/hordes.gd"
## Hordes in levels of real physics, with everything on layer 1.

const ROOMS := 5
const SIDE := 3.3


func before_each():
	use_rat()


func test_none_stays_in_a_maze_of_boxes():
	add_floor()
	await _clear_maze(1, add_wall)


func test_none_stays_in_a_maze_of_triangle_meshes():
	_add_mesh(Vector3(0, -0.5, 0), Vector3(50, 1, 50))
	await _clear_maze(2, _add_mesh)


func test_tall_csg_walls_on_the_edges_of_cells_stop_members_and_leave_their_door_open():
	add_floor()
	var target := add_target(Vector3.ZERO)
	for centre in [Vector3(4.5, 1.5, 0), Vector3(-4.5, 1.5, 0), Vector3(0, 1.5, 4.5)]:
		_add_csg(centre, Vector3(1, 3, 10) if centre.x else Vector3(10, 3, 1))
	for x in [-2.75, 2.75]:
		_add_csg(Vector3(x, 1.5, -4.5), Vector3(4.5, 3, 1))
	var door := _add_csg(Vector3(0, 1.5, -4.5), Vector3(1, 3, 1))
	var horde := add_horde()
	for index in 20:
		horde.spawn(Vector3.RIGHT.rotated(Vector3.UP, index) * 9)
	await seconds(6)
	check_eq(target.hits, [], "the hits in a closed room")
	door.free()
	horde.rebuild_paths()
	await until(func(): return target.hits, 15, "a hit through the door")


func test_none_stays_in_a_maze_of_tiles_that_is_added_in_a_tick():
	var rows := []
	for y in 3 * ROOMS + 1:
		rows.append(" ".repeat(3 * ROOMS + 1))
	for wall in maze(3, ROOMS):
		for y in range(wall[0].y * 3, wall[1].y * 3 + 1):
			for x in range(wall[0].x * 3, wall[1].x * 3 + 1):
				rows[y][x] = "#"
	add(EnemyDirector.new())
	await ticks(2)
	var tiles := add(Build2D.map(rows))
	var player := add_player(2, 2)
	var horde := add_horde({}, EnemyHorde2D.new())
	for index in 8 * ROOMS * ROOMS:
		horde.spawn((Vector2(index % ROOMS, index / ROOMS % ROOMS) * 3 + Vector2(2, 2)) * TILE)
	var is_in_wall := func(id):
		return tiles.get_cell_source_id(tiles.local_to_map(horde.get_member_position(id))) >= 0
	await _kill_all_who_come(horde, player.position, TILE, is_in_wall)


func test_a_door_holds_them_until_the_paths_are_rebuilt():
	add_floor(20)
	var door := add_wall(Vector3(3, 1.5, 0), Vector3(0.2, 3, 22))
	var target := add_target(Vector3.ZERO)
	var horde := add_horde()
	var id: int = horde.spawn(Vector3(6, 0, 0))
	await seconds(3)
	check(horde.get_member_position(id).x > 3.1 and target.hits.is_empty(), "it is held")
	door.queue_free()
	horde.rebuild_paths()
	await until(func(): return target.hits, 3, "a hit")


func test_they_climb_a_ramp_to_a_player_whose_origin_is_in_its_middle():
	add_floor(40)
	add_wall(Vector3(0, 0.75, 0), Vector3(6, 1.5, 6))
	var ramp := add_wall(Vector3(-5.5, 0.75, 0), Vector3(Vector2(5, 1.5).length(), 1, 3))
	ramp.rotation.z = atan2(1.5, 5)
	ramp.position -= ramp.basis.y * 0.5
	var target := add_target(Vector3(0, 2.4, 0))
	target.get_child(0).position.y = 0
	var horde := add_horde()
	var id: int = horde.spawn(Vector3(10, 0, 0))
	await until(func(): return target.hits, 15, "a hit")
	check_near(horde.get_member_position(id).y, 1.5, 0.05, "its height")


func test_a_target_beyond_the_paths_and_a_range_too_long_are_told_of():
	expect_warning("Raise path_range")
	expect_warning("path_range is cut to 51.2 m")
	add_wall(Vector3(70, 1.5, 0), Vector3(1, 3, 1))
	add_target(Vector3(60, 0, 0))
	var horde := add_horde({"cell_size": 0.05, "path_range": 60})
	var id: int = horde.spawn(Vector3(55, 0, 0))
	await seconds(0.5)
	check(horde.get_member_position(id).x > 56, "it still chases")


func _add_csg(centre: Vector3, size: Vector3) -> Node:
	var box := CSGBox3D.new()
	box.size = size
	box.position = centre
	box.use_collision = true
	return add(box)


func _add_mesh(centre: Vector3, size: Vector3) -> void:
	var mesh := BoxMesh.new()
	mesh.size = size
	add_wall(centre, size).get_child(0).shape = mesh.create_trimesh_shape()


func _clear_maze(maze_seed: int, add_solid: Callable) -> void:
	var walls := []
	for wall in maze(maze_seed, ROOMS):
		var from := Vector3(wall[0].x, 0, wall[0].y) * SIDE
		var to := Vector3(wall[1].x * SIDE, 3, wall[1].y * SIDE)
		walls.append(AABB(from, to - from).grow(0.1))
		add_solid.call(walls.back().get_center(), walls.back().size)
	var target := add_target(Vector3(0.5, 0, 0.5) * SIDE)
	var horde := add_horde()
	for index in 8 * ROOMS * ROOMS:
		horde.spawn(Vector3(index % ROOMS + 0.5, 0, index / ROOMS % ROOMS + 0.5) * SIDE)
	var is_in_wall := func(id):
		var at: Vector3 = horde.get_member_position(id)
		return walls.any(func(wall): return wall.has_point(at))
	await _kill_all_who_come(horde, target.position, 1, is_in_wall)


func _kill_all_who_come(horde: Node, at, radius: float, is_in_wall: Callable) -> void:
	for _turn in 160:
		await seconds(0.25 if horde.get_count() else 0.0)
		horde.hit_circle(at, radius + 0.8 * radius, 1000)
		if not check_eq(Array(horde.get_member_ids()).filter(is_in_wall), [], "those in a wall"):
			return
	check_eq(horde.get_count(), 0, "those who are stuck")
