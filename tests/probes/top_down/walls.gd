extends "res://tests/harness/probe_top_down.gd"
## Walls, tiles, paths and solid players, on Godot's default layers.

const MAZE := [
	"##############",
	"#....#.......#",
	"#....#.......#",
	"#....#..###..#",
	"#....#....#..#",
	"#....#....#..#",
	"#..#####..#..#",
	"#.........#..#",
	"#.........#..#",
	"##############",
]
const ARCHER := {"fsm": {"stationary": true}, "attacks": [{"kind": "projectile", "max_range": 12}]}


func test_it_never_enters_a_tile_and_walks_round_a_short_wall():
	var tiles: TileMapLayer = add(Above.Build2D.map(["", "", "", "....##"]))
	var brain := add_foe(Vector2(5.2, 0))
	var player := add_player(Vector2(5, 8))
	check_between(await _least_gap_until_hit(brain, player, tiles), 0.35, 1, "the nearest it came")


func test_it_finds_its_way_through_a_maze_of_tiles_by_a_navigation_region():
	var region: NavigationRegion2D = add(NavigationRegion2D.new())
	var tiles := Above.Build2D.map(MAZE)
	region.add_child(tiles)
	await _bake(region, Rect2(0, 0, 14, 10))
	var brain := add_foe(Vector2(2.5, 2), {"fsm": {"walk_speed_mult": 1}})
	var player := add_player(Vector2(12, 8))
	check_between(await _least_gap_until_hit(brain, player, tiles), 0.35, 1, "the nearest it came")
	check(place_of(brain).x > 11, "it is on the player's side of the last wall")


func test_it_follows_the_navigation_of_tiles():
	var tiles: TileMapLayer = add(Above.Build2D.map(MAZE))
	var ground := TileMapLayer.new()
	ground.tile_set = tiles.tile_set.duplicate_deep(Resource.DEEP_DUPLICATE_ALL)
	ground.tile_set.add_navigation_layer()
	ground.collision_enabled = false
	var square := NavigationPolygon.new()
	square.vertices = [Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)]
	square.add_polygon([0, 1, 2, 3])
	ground.tile_set.get_source(0).get_tile_data(Vector2i.ZERO, 0).set_navigation_polygon(0, square)
	for y in MAZE.size():
		for x in range(MAZE[y].length()).filter(func(it): return MAZE[y][it] == "."):
			ground.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
	add(ground)
	var brain := add_foe(Vector2(2.5, 2), {"fsm": {"walk_speed_mult": 1}})
	var player := add_player(Vector2(12, 8))
	check_between(await _least_gap_until_hit(brain, player, tiles), 0.35, 1, "the nearest it came")
	check(place_of(brain).x > 11, "it is on the player's side of the last wall")


func test_with_no_path_a_closed_room_keeps_it_in():
	add(Above.Build2D.map(["#####", "#...#", "#...#", "#...#", "#####"]))
	var brain := add_foe(
		Vector2(2.5, 2.5), {"attacks": [{"kind": "charge", "max_range": 20}]}, {}, {}
	)
	add_player(Vector2(12, 2.5))
	for second in 12:
		brain.take_hit(1, Vector2.from_angle(second) * 60 * METRE)
		await seconds(1)
		check(Rect2(1.45, 1.45, 2.1, 2.1).has_point(place_of(brain)), str(place_of(brain)))


func test_a_wall_outside_its_mask_is_none():
	add(Above.wall(Vector2(0, 3), Vector2(80, 0.2)))
	var brain := add_foe(Vector2.ZERO, {}, {"world_mask": 2})
	add_player(Vector2(0, 8))
	await until(func(): return place_of(brain).y > 5, 10, "its passing")


func test_a_shot_ends_at_a_wall_and_passes_other_enemies():
	var brain := add_foe(Vector2.ZERO, ARCHER)
	add_foe(Vector2(0, 2), ARCHER, {"autonomous": false})
	var player := add_player(Vector2(0, 8))
	var events := record(brain)
	await until_signal(events, "hit_landed")
	await until_signal(events, "shot_released", 2)
	add(Above.wall(Vector2(0, 6), Vector2(4, 0.2)))
	await until_signal(events, "shot_ended", 2)
	check_eq(events.args("shot_ended", 1)[1], "wall")
	check_near(events.args("shot_ended", 1)[0], Vector2(0, 5.9) * METRE, 0.5 * METRE)
	check_eq(player.hits.size(), 1)


func test_a_wall_hides_a_player_from_one_that_needs_a_line():
	var wall := add(Above.wall(Vector2(0, 3), Vector2(8, 0.2)))
	var brain := add_foe(
		Vector2.ZERO, {"senses": {"needs_line": true}, "fsm": {"wander_radius": 0}}
	)
	add_player(Vector2(0, 6))
	await seconds(2)
	check_eq(brain.get_state(), brain.IDLE)
	wall.free()
	await until(func(): return brain.get_state() == brain.CHASING, 2, "its noticing")


func test_a_pack_neither_moves_a_player_who_slides_nor_stands_in_one_another():
	var pack := range(8).map(func(it): return add_foe(Vector2.from_angle(it * 0.3) * 5))
	var player := add_player(Vector2.ZERO)
	for _tick in 600:
		player.move_and_slide()
		await ticks(1)
	check(player.hits.size() >= 8, "they have reached the player")
	check_near(player.position, Vector2.ZERO, 0.5, "the player's place")
	for brain in pack:
		var others := pack.filter(func(it): return it != brain).map(place_of)
		check(others.all(func(it): return it.distance_to(place_of(brain)) > 0.7), "it has room")


func test_a_body_whose_shape_is_off_its_origin_in_a_scaled_parent_stops_at_a_wall():
	home.scale = Vector2(2, 2)
	add(Above.wall(Vector2(0, 5), Vector2(200, 1)))
	var brain := Above.enemy(Vector2.ZERO, {"detection_range": 40}, CLIPS)
	brain.get_node("../Shape").position = Vector2(0, -0.5) * METRE
	home.add_child(brain.get_parent())
	add_player(Vector2(0, 6))
	var lowest := -INF
	for _tick in 360:
		await ticks(1)
		lowest = maxf(lowest, place_of(brain).y)
	check_between(lowest, 4.2, 4.51, "the bottom of its circle")


func _bake(region: NavigationRegion2D, area: Rect2):
	var corners := [area.position, Vector2(area.end.x, 0), area.end, Vector2(0, area.end.y)]
	region.navigation_polygon = NavigationPolygon.new()
	region.navigation_polygon.agent_radius = 0.55 * METRE
	region.navigation_polygon.add_outline(corners.map(func(it): return it * METRE))
	region.bake_navigation_polygon(false)
	await ticks(4)


## Metres from its middle to the nearest tile.
func _least_gap_until_hit(brain: Node, player: Above.Player, tiles: TileMapLayer) -> float:
	var least := INF
	for _tick in 40 * 60:
		await ticks(1)
		for cell: Vector2 in tiles.get_used_cells():
			var at := place_of(brain)
			least = minf(least, at.distance_to(at.clamp(cell, cell + Vector2.ONE)))
		if player.hits:
			break
	check(player.hits.size() > 0, "it has reached the player, from %s" % place_of(brain))
	return least
