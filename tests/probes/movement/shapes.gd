extends "support/lanes.gd"
## What bodies of many shapes bridge, climb and fit under, on boxes and on meshes.


func before_each():
	use_table({})


func test_every_body_crosses_cracks_and_follows_them():
	for shape in BODIES:
		for goal in [Vector3(0, 0, 5), Vector3(5, 0, 0)]:
			var lane := add_lane(shape, Vector3.ZERO, goal)
			var crack: float = minf(shape[1] * 0.5, 0.25)
			for row in range(-4, 14):
				var near: float = row * (0.3 + crack) + crack / 2
				lane.block(Vector3(-3, -0.05, near), Vector3(8, 0, near + 0.3), row % 2 == 0)
			lane.block(Vector3(-3, -1, -3), Vector3(8, -0.35, 9))
	await check_all_hit_within(6)
	for lane in lanes:
		check(lane.lowest > -0.15, "%s went down to %s" % [lane.about, lane.lowest])


func test_no_body_falls_at_an_inner_corner():
	for shape in BODIES:
		for trial in 4:
			var from := Vector3(-1.1 - trial * 0.23, 0, 2 + trial * 0.61)
			var lane := add_lane(shape, from, Vector3(4 - trial * 0.3, 0, -0.6 - trial * 0.4))
			lane.block(Vector3(-9, -1, -9), Vector3(0, 0, 9), trial % 2 == 0)
			lane.block(Vector3(0, -1, -9), Vector3(9, 0, 0), trial % 2 == 0)
	await check_all_hit_within(10)
	for lane in lanes:
		check(lane.lowest > -0.4, "%s went down to %s" % [lane.about, lane.lowest])


func test_every_body_climbs_a_step_and_none_a_low_fence():
	var fenced := []
	for shape in BODIES:
		for is_mesh in [false, true]:
			var lane := add_lane(shape, Vector3(0.1, 0, -2), Vector3(0, 0.38, 5))
			lane.block(Vector3(-2, -1, -5), Vector3(2, 0, 7), is_mesh)
			lane.block(Vector3(-2, 0, 0), Vector3(2, 0.38, 7), is_mesh)
			lane = add_lane(shape, Vector3(0.1, 0, -2), Vector3(0, 0, 5))
			lane.block(Vector3(-2, -1, -5), Vector3(2, 0, 7), is_mesh)
			lane.block(Vector3(-4, 0, 0), Vector3(4, 0.55, 0.03), is_mesh)
			fenced.append(lane)
	await seconds(6)
	for lane in lanes:
		check_eq(
			lane.feet().z < 0, lane in fenced, "%s being held at %s" % [lane.about, lane.feet()]
		)


func test_a_body_passes_under_a_lintel_only_if_it_is_lower():
	var too_tall := []
	for shape in BODIES:
		for headroom in [0.05, -0.1]:
			for is_mesh in [false, true]:
				var lane := add_lane(shape, Vector3(0.1, 0, -2), Vector3(0, 0, 6))
				lane.block(Vector3(-2, -1, -5), Vector3(2, 0, 8), is_mesh)
				lane.block(Vector3(-5, shape[2] + headroom, 0), Vector3(5, 6, 1), is_mesh)
				if headroom < 0:
					too_tall.append(lane)
	await seconds(6)
	for lane in lanes:
		check_eq(lane.feet().z < 1, lane in too_tall, "%s held at %s" % [lane.about, lane.feet()])


func test_every_body_stands_on_its_lowest_point():
	for shape in BODIES:
		var lane := add_lane(shape, Vector3(0, 1, 0), Vector3(0, 0, 4))
		lane.block(Vector3(-6, -1, -6), Vector3(6, 0, 6))
	await seconds(1)
	for lane in lanes:
		check_near(lane.feet().y, 0.0, 0.02, "the feet of %s" % lane.about)
