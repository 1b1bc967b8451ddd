extends "res://tests/harness/probe_2d.gd"
## Real physics under a guard: narrow ledges, slopes, seams, and one-way and moving platforms.


func test_it_stands_on_a_ledge_narrower_than_itself():
	add_slab(-0.15, 0.15)
	var beat := await pace(add_guard(), 5)
	check_eq(beat.turns, 0, "turns")
	check_near(beat.box.end, Vector2.ZERO, 0.01, "its feet")


func test_on_a_ledge_barely_wider_it_turns_at_most_twice_a_second():
	add_slab(-0.55, 0.55)
	var beat := await pace(add_guard(), 10)
	check_between(beat.turns, 1, 20, "turns")
	check_near(beat.box.end.y, 0.0, 0.01, "its height")


func test_it_walks_up_and_down_slopes_of_30_and_45_degrees():
	var top := [Vector2(-1, 0), Vector2(1, 0), Vector2(2.732, -1), Vector2(4, -1), Vector2(6, 1)]
	add(Build2D.polygon(top + [Vector2(8, 1), Vector2(8, 3), Vector2(-1, 3)]))
	var beat := await pace(add_guard(), 16)
	check_beat(beat, -1, 8)
	check_near(beat.box.position.y, -1.0, 0.01, "the top")
	check_near(beat.box.end.y, 1.0, 0.01, "the bottom")
	check_eq(beat.turns, 2, "turns")


func test_it_crosses_a_hill_of_tiles_and_turns_at_a_wall():
	add(Build2D.map(["    /#\\    ", "#  /###\\  #", "###########"]))
	var beat := await pace(add_guard(2, 2), 16)
	check_beat(beat, 1, 10)
	check_near(beat.box.position.y, 0.0, 0.01, "the top")
	check_eq(beat.turns, 2, "turns")


func test_it_crosses_platforms_that_touch():
	add(Build2D.map(["##"]))
	add_slab(2, 4)
	add_slab(4, 6)
	check_beat(await pace(add_guard(1), 9), 0, 6)


func test_one_way_tiles_are_floors_and_no_walls():
	add(Build2D.map(["   --  ", "##-----"]))
	var beat := await pace(add_guard(1, 1), 10)
	check_beat(beat, 0, 7)
	check_near(beat.box.size.y, 0.0, 0.01, "the change of height")


func test_one_way_bodies_are_floors_and_no_walls():
	for slab in [add_slab(-1, 5), add_slab(2, 3, -0.7)]:
		slab.get_node("Shape").one_way_collision = true
	check_beat(await pace(add_guard(), 9), -1, 5)


func test_it_rides_a_moving_platform_and_paces_it():
	for is_child in [false, true]:
		var platform: AnimatableBody2D = add(Build2D.slab(-2, 2, 0, AnimatableBody2D.new()))
		var guard := add_guard()
		if is_child:
			guard.get_parent().reparent(platform)
		await ticks(2)
		var beat := {"box": Rect2()}
		for tick in 600:
			platform.position = Vector2(sin(tick / 50.0) * 6, sin(tick / 35.0) * 2) * TILE
			await ticks(1)
			beat.box = beat.box.expand(feet(guard) - platform.position / TILE)
		check_between(beat.box.position.x, -1.9, -1.3, "the left end")
		check_between(beat.box.end.x, 1.3, 1.9, "the right end")
		check_between(beat.box.size.y, 0, 0.15, "the change of height over the platform")
		guard.get_parent().free()
		platform.free()


func test_it_falls_when_its_floor_goes():
	var upper := add_slab()
	add_slab(-100, 100, 6)
	var guard := add_guard()
	await seconds(0.5)
	upper.free()
	await seconds(1)
	check_near(feet(guard).y, 6.0, 0.01, "its height")


func test_other_guards_and_other_layers_are_no_walls():
	add_slab(-3, 3)
	add_slab(1, 2, -0.7).collision_layer = 2
	for x in [-1.0, -1.0, 1.5]:
		add_guard(x, 0, {"overrides": {"stationary": true}})
	check_beat(await pace(add_guard(), 8), -3, 3)


func test_it_keeps_between_patrol_left_and_patrol_right():
	add_slab()
	var beat := await pace(add_guard(10, 0, {"patrol_left": 1, "patrol_right": 2}), 6)
	check_near(beat.box.position.x, 9.0, 0.03, "the left end")
	check_near(beat.box.end.x, 12.0, 0.03, "the right end")


func test_a_scaled_level_has_larger_tiles_and_the_bodys_scale_is_kept():
	var level: Node2D = add(Node2D.new())
	level.transform = Transform2D(0, Vector2(2, 2), 0, Vector2(10, 0) * TILE)
	level.add_child(Build2D.map(["#####"]))
	var guard := Build2D.guard(Vector2(1, 0), {"tile_size": 0})
	level.add_child(guard.get_parent())
	await ticks(2)
	var start := feet(guard).x
	await seconds(1)
	check_near(feet(guard).x - start, 3.0, 0.01, "the way walked")
	var beat := await pace(guard, 8)
	check_between(beat.box.position.x, 10.4, 11.0, "the left end")
	check_eq(guard.get_parent().scale, Vector2.ONE, "the body's scale")
