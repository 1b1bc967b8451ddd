extends "../conditions/support/duel.gd"
## With physics interpolation on, three frames are drawn for each tick.

const Rigs := preload("support/rigs.gd")
const Build2D := preload("res://tests/harness/build_2d.gd")


func before_each():
	super()
	Engine.physics_ticks_per_second = 20
	get_tree().physics_interpolation = true


func _exit_tree():
	get_tree().physics_interpolation = false


func test_a_player_and_a_tree_move_evenly_on_every_frame():
	add_target(NEAR)
	for has_tree in [false, true]:
		var brain := _add_rigged("melee_arc", Vector3.UP)
		var model := body_of(brain).get_child(-1)
		if has_tree:
			Rigs.add_tree(model.get_node("AnimationPlayer"), Rigs.machine(["wat", "atk"]))
		await until_phase(brain, "windup")
		await ticks(2)
		_check_even(await _moves(func(): return Rigs.bone_in_body(model).origin), 1.0 / 60)
		body_of(brain).free()


func test_with_interpolation_off_a_rig_moves_only_on_ticks():
	get_tree().physics_interpolation = false
	var model := body_of(_add_rigged("melee_arc", Vector3.UP)).get_child(-1)
	await ticks(3)
	var moves := await _moves(func(): return Rigs.bone_in_body(model).origin)
	check_eq(moves.count(0.0), 12, "the still frames of 18")


func test_hits_see_their_own_pose_and_method_keys_fire_once():
	add_target(NEAR)
	var brain := add_fighter()
	var fired := add_method_keys(brain.get_node("../Model"), player_of(brain), "atk", [0.0, 0.42])
	var poses := []
	brain.hit_landed.connect(func(_target, _hit): poses.append(roundi(pose_of(brain) * 100)))
	await until_signal(record(brain), "attack_finished", 2)
	check_eq(poses, [40, 40], "the percent of the clip shown at the hits")
	check_eq(fired, [0.0, 0.42, 0.0, 0.42])


func test_a_stopped_enemy_is_still_and_a_motion_bone_stays_held():
	use_attack({"motion_bone": "hips"})
	add_target(NEAR)
	var brain := _add_rigged("it", Vector3(0, 1, 5))
	var model := body_of(brain).get_child(-1)
	var hips := func(): return Rigs.bone_in_body(model).origin
	await until_phase(brain, "windup")
	await ticks(2)
	_check_even(await _moves(hips), 1.0 / 60)
	brain.time_scale = 0
	await ticks(2)
	check_eq((await _moves(hips)).max(), 0.0, "the most that it moves")


func test_a_shot_moves_evenly_on_every_frame():
	use_attack({"kind": "projectile", "max_range": 14, "projectile_speed": 6})
	add_target(Vector3(0, 0, 12))
	var brain := add_fighter("it")
	brain.start_attack()
	await until_signal(record(brain), "window_opened")
	await ticks(3)
	var balls: MultiMesh = brain.get_director().find_child("Balls", true, false).multimesh
	var place := func(): return Vector3(balls.buffer[3], balls.buffer[7], balls.buffer[11])
	_check_even(await _moves(place), 0.1)


func test_a_guards_clip_moves_on_every_frame():
	add(Build2D.slab(-50, 50, 0))
	var guard := Build2D.guard(Vector2.ZERO)
	guard.get_node("../Sprite").free()
	var model := Build.rig({"walk": 2.0, "attack": 1.0})
	guard.add_sibling(model)
	add(guard.get_parent())
	await ticks(4)
	_check_even(await _moves(func(): return model.get_node("Pose").position), 0.5 / 60)


func _add_rigged(id: String, travel: Vector3) -> EnemyBrain:
	var brain := add_enemy(id, Vector3.ZERO, {}, {})
	brain.add_sibling(Rigs.skeleton_model(travel))
	return brain


## How far `place` moves on each of 18 frames.
func _moves(place: Callable) -> Array:
	var places := []
	for _frame in 19:
		await get_tree().create_timer(0).timeout
		places.append(place.call())
	return range(18).map(func(at): return places[at].distance_to(places[at + 1]))


func _check_even(moves: Array, each: float) -> void:
	check_near(moves.min(), each, each / 10, "the least move in a frame")
	check_near(moves.max(), each, each / 10, "the greatest move in a frame")
