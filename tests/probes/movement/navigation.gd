extends "support/lanes.gd"
## Navigation meshes: links, layers, storeys and doors.

const USUAL := ["capsule", 0.5, 2.0]


func before_each():
	use_table({})


func bake(lane: Lane, agent_radius := 0.5) -> NavigationRegion3D:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.agent_radius = agent_radius
	var source := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, source, lane)
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	lane.add_child(region)
	return region


## The two ends of a U, with the enemy on one and the player on the other.
func add_horseshoe(id := "") -> Lane:
	var lane := add_lane(USUAL, Vector3(-3.5, 0, 5), Vector3(4.5, 0, 4), id)
	lane.block(Vector3(-5, -1, -8), Vector3(-1.5, 0, 7))
	lane.block(Vector3(1.5, -1, -8), Vector3(6, 0, 7))
	lane.block(Vector3(-1.5, -1, -8), Vector3(1.5, 0, -5))
	return lane


func add_link(lane: Lane, from: Vector3, to: Vector3) -> NavigationLink3D:
	var link := NavigationLink3D.new()
	link.start_position = from
	link.end_position = to
	lane.add_child(link)
	return link


func test_it_walks_round_a_link():
	var lane := add_horseshoe()
	bake(lane)
	add_link(lane, Vector3(-2.3, 0.3, 5), Vector3(2.3, 0.3, 5))
	await check_all_hit_within(20)


func test_it_jumps_a_link_of_its_layers_if_its_entry_says_so():
	use_table({"jumper": {"fsm": {"uses_links": true}}})
	for layers in [1, 2]:
		var lane := add_horseshoe("jumper")
		bake(lane)
		add_link(lane, Vector3(-2.3, 0.3, 5), Vector3(2.3, 0.3, 5)).navigation_layers = layers
	await until(func(): return lanes[0].feet().x > 0, 2.0, "it to be half way")
	check_between(lanes[0].feet().y, 0.8, 2.0, "its height over the gap")
	check_eq(lanes[0].brain.get_state(), EnemyBrain.CHASING, "its state")
	await seconds(1)
	check_near(lanes[0].feet().y, 0.0, 0.02, "its height after landing")
	check(lanes[1].feet().x < 0, "the other is walking round")
	await check_all_hit_within(20)


func test_it_jumps_up_and_down_a_cliff_by_a_link():
	use_table({"jumper": {"fsm": {"uses_links": true}}})
	for shape in BODIES:
		var ends := [Vector3(3, 0, -5), Vector3(-2, 3, 5)]
		if lanes.size() % 2:
			ends.reverse()
		var lane := add_lane(shape, ends[0], ends[1], "jumper")
		lane.block(Vector3(-6, -1, -8), Vector3(6, 0, 0))
		lane.block(Vector3(-6, 2.8, 0), Vector3(6, 3, 8))
		bake(lane)
		add_link(lane, Vector3(0, 0.3, -2), Vector3(0, 3.3, 1.2))
	await check_all_hit_within(10)


func test_it_follows_only_the_meshes_of_its_layers():
	for layers in [2, 1]:
		var lane := add_horseshoe()
		bake(lane).navigation_layers = 2
		lane.brain.navigation_layers = layers
	await seconds(0.5)
	check(lanes[0].feet().z < 4.2, "the one on layer 2 makes for the bend: %s" % lanes[0].feet())
	check(lanes[1].feet().z > 4.7, "the other makes for the player: %s" % lanes[1].feet())


func test_it_takes_the_ramp_to_a_player_right_above_or_below():
	use_table(
		{
			"plain": {},
			"low": {"attacks": [{"hit_height": 1.5}]},
			"sighted": {"attacks": [{"needs_line_of_sight": true}]},
			"wolf": {"archetype": "quadruped"},
		}
	)
	for id in ["plain", "low", "sighted", "wolf"]:
		for heights in [[0.0, 2.8], [2.8, 0.0]]:
			var lane := add_lane(USUAL, Vector3(0.2, heights[0], 0), Vector3(0, heights[1], 0), id)
			lane.block(Vector3(-7, -1, -5), Vector3(7, 0, 13))
			lane.block(Vector3(-3, 2.6, -3), Vector3(3, 2.8, 3))
			var ramp := lane.block(Vector3(-1.5, 1.2, 2.7), Vector3(1.5, 1.4, 10.24))
			ramp.rotation.x = atan2(2.8, 7)
			bake(lane)
			lane.brain.dormant = true
			lane.brain.hit_landed.connect(
				func(_target, _hit): check_near(lane.feet().y, heights[1], 0.6, lane.about)
			)
	# Until the map has taken in its meshes.
	await ticks(5)
	for lane in lanes:
		lane.brain.reveal()
	await check_all_hit_within(30)


func test_a_pack_of_every_body_gets_through_a_narrow_door():
	var lane := add_lane(USUAL, Vector3(0, 0, -2), Vector3(4, 0, 12))
	lane.block(Vector3(-12, -1, -12), Vector3(12, 0, 16))
	for side in [-1, 1]:
		lane.block(Vector3(side * 1.03, 0, 0), Vector3(side * 12, 5, 0.3))
	bake(lane, 0.25)
	var outside := []
	for index in 2 * BODIES.size():
		var shape: Array = BODIES[index % BODIES.size()]
		var at := Vector3(index % 4 - 1.5, 0, -2 - floori(index / 4.0)) * 2.1
		var body := Shapes.body(shape[0], shape[1], shape[2], at)
		body.add_child(lane.brain.duplicate())
		body.get_child(-1).target = lane.player
		lane.add_child(body)
		outside.append(body)
	for _second in 40:
		await seconds(1)
		outside = outside.filter(func(body): return body.position.z < 1)
		if outside.is_empty():
			break
	check_eq(outside.map(func(body): return body.position), [], "the places of those outside")
