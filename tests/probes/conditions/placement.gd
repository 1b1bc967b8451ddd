extends "support/duel.gd"
## Where a game puts an enemy, and how it moves it about.

const FAR_OFF := Vector3(30, 0, 30)


func brain_variants() -> Array:
	return BOTH_MOVERS


func test_under_a_moved_rotated_and_scaled_parent_it_fights_from_where_it_is():
	for kind in KINDS:
		var parent: Node3D = add(Node3D.new())
		parent.transform = Transform3D(Basis(Vector3.UP, 2.0).scaled(Vector3.ONE * 1.5), NEAR * 9)
		var brain := make_fighter(kind, Vector3(2, 0, 0))
		var body := body_of(brain)
		body.scale = Vector3.ONE * 0.8
		parent.add_child(body)
		var player := add_target(body.global_position + Vector3(5, 0, 0))
		await until_phase(brain, "windup")
		check_near(body.global_basis.z.normalized(), Vector3.RIGHT, 0.01, "%s's facing" % kind)
		await until(func(): return player.hits.size() == 1, 5, kind)
		check_near(body.scale, Vector3.ONE * 0.8, 1e-5, "%s's scale" % kind)
		parent.free()
		player.free()


func test_a_teleported_enemy_fights_from_where_it_is():
	var first := add_target(NEAR)
	var second := add_target(NEAR + Vector3(30, 0, 0))
	var brain := add_fighter()
	await until_phase(brain, "windup")
	body_of(brain).position.x = 30
	await until_signal(record(brain), "attack_finished")
	check_eq([first.hits.size(), second.hits.size()], [0, 1])
	check_near(body_of(brain).position, Vector3(30, 0, 0), 0.05, "its place")


func test_reparent_in_mid_windup_lands_the_swing_on_time():
	add_target(NEAR)
	var brain := add_fighter()
	var heard := record(brain)
	await until_phase(brain, "windup")
	body_of(brain).reparent(_add_far_parent())
	await until_signal(heard, "attack_finished")
	check_eq(heard.names(), LANDED)
	check_eq(ticks_to(heard, "hit_landed"), 36)


func test_reparent_inside_a_handler_does_not_throw_a_lunge_off():
	use_attack({"kind": "lunge", "windup_frac": 0.405})
	add_target(Vector3(0, 0, 4))
	var brain := add_fighter("it")
	brain.window_opened.connect(func(_id): body_of(brain).reparent(_add_far_parent()))
	await until_signal(record(brain), "window_closed")
	check_near(body_of(brain).global_position, Vector3(0, 0, 3), 0.05, "its place")


func test_a_handler_that_pools_it_chooses_where_it_comes_back():
	add_target(NEAR)
	var brain := add_fighter()
	var body := body_of(brain)
	var recycle := func(_target, _hit):
		remove_child(body)
		brain.reset()
		add_child(body)
		body.position = FAR_OFF
	brain.hit_landed.connect(recycle)
	await until_signal(record(brain), "hit_landed")
	await ticks(2)
	check_near(body.position, FAR_OFF, 0.1, "its place")


func test_the_handler_of_a_setters_signal_may_move_it_while_it_walks():
	add_target(Vector3(0, 0, 9))
	var brain := add_fighter()
	await seconds(0.5)
	brain.health_changed.connect(func(_health, _most): body_of(brain).position = FAR_OFF)
	var stats: Resource = brain.enemy_data.duplicate()
	stats.hp_base = 77
	brain.enemy_data = stats
	await ticks(2)
	check_near(body_of(brain).position, FAR_OFF, 0.2, "its place")


func test_a_platform_carries_it_once_whoever_its_parent_is():
	use_table({"it": {"fsm": {"stationary": true}}})
	for parent in ["level", "platform", "ship"]:
		for is_synced in [true, false] if parent != "ship" else [false]:
			var ship: Node3D = add(Node3D.new())
			var platform := _platform(is_synced)
			ship.add_child(platform)
			var body := body_of(make_fighter("it", Vector3(2, 3, 0)))
			{"level": self, "platform": platform, "ship": ship}[parent].add_child(body)
			var mover := ship if parent == "ship" else platform
			await ticks(5)
			for tick in 120:
				mover.transform = Transform3D(
					Basis(Vector3.UP, tick * 0.005), Vector3(2, 1, 0) * tick / 60
				)
				await ticks(1)
			await ticks(2)
			var what := "its place under the %s, synced: %s" % [parent, is_synced]
			check_near(platform.to_local(body.global_position), Vector3(2, 3, 0), 0.1, what)
			body.free()
			ship.free()


func _add_far_parent() -> Node3D:
	var parent := Node3D.new()
	parent.transform = Transform3D(Basis(Vector3.UP, 1.0), Vector3(20, 0, 7))
	return add(parent)


## Its top is 3 m above its origin.
func _platform(is_synced: bool) -> AnimatableBody3D:
	var platform := AnimatableBody3D.new()
	platform.sync_to_physics = is_synced
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = Vector3(20, 1, 20)
	collider.position.y = 2.5
	platform.add_child(collider)
	return platform
