extends "../conditions/support/duel.gd"
## Sampled bone paths and root motion, against what the engine shows.

const Rigs := preload("support/rigs.gd")
const TRAVEL := Vector3(1, 0.5, 3)


func test_every_clip_of_a_generated_rig_is_as_the_engine_poses_it():
	for case in [["swordman", "sword"], ["wolf", "head"], ["hero", "arm_l"]]:
		var model: Node3D = load("res://models/%s.glb" % case[0]).instantiate()
		var brain := _add_with(model)
		for clip in model.get_node("AnimationPlayer").get_animation_list():
			_check_like_the_engine(brain, model, clip, case[1])


func test_scales_a_turned_body_its_front_and_its_feet_are_allowed_for():
	use_table({"melee_arc": {"model_scale": 0.5}})
	var model: Node3D = load("res://models/swordman.glb").instantiate()
	var plain := _measure(_add_with(model.duplicate()), "atk1", "sword")
	var brain := _add_with(model)
	brain.model_front = EnemyBrain.FRONT_NEG_Z
	model.rotation.y = PI
	for part in [model, body_of(brain).get_child(0)]:
		part.position.y -= 0.9
	body_of(brain).transform = Transform3D(Basis(Vector3.UP, 2) * 3, Vector3(5, 2.7, 1))
	brain.refresh()
	var scaled := _measure(brain, "atk1", "sword")
	for at in plain.origins.size():
		check_near(scaled.origins[at], plain.origins[at] * 1.5, 0.002, "the origin")
		check_near(scaled.axes[at], plain.axes[at], 0.002, "the axis")


func test_a_turned_armature_a_motion_scale_and_a_marker_on_an_attachment():
	var model := _turned_model()
	var skeleton: Skeleton3D = model.get_node("Armature/Skeleton3D")
	skeleton.motion_scale = 2
	var brain := _add_with(model)
	var hand := BoneAttachment3D.new()
	hand.bone_name = "hips"
	skeleton.add_child(hand)
	var blade := Marker3D.new()
	blade.name = "Blade"
	blade.transform = Transform3D(Basis(Vector3.BACK, 1), Vector3(30, 0, 0))
	hand.add_child(blade)
	_check_like_the_engine(brain, model, "atk", "hips")
	var posed := Rigs.bone_in_body(model) * blade.transform
	var path := _measure(brain, "atk", "Blade")
	check_near(path.origins[-1], posed.origin, 0.002, "the marker")
	check_near(path.axes[-1], posed.basis.y.normalized(), 0.002, "its axis")
	check_eq(_measure(brain, "atk", "tail"), {}, "a bone that it lacks")


func test_sampling_moves_nothing_and_fires_no_key():
	var model := _turned_model()
	var brain := _add_with(model)
	var fired := add_method_keys(model, model.get_node("AnimationPlayer"), "atk", [0.0, 0.5])
	await ticks(20)
	var before := Rigs.bone_in_body(model)
	check_near(_measure(brain, "atk", "hips").origins[0], Vector3.UP, 0.001, "the start")
	check_eq(Rigs.bone_in_body(model), before, "the pose")
	await ticks(2)
	check_eq(fired, [], "method keys")


func test_a_trees_state_is_sampled_as_it_is_played():
	var model := _turned_model()
	var brain := _add_with(model)
	var machine := Rigs.machine(["wat", "atk"])
	machine.rename_node("atk", "Retreat")
	machine.get_node("Retreat").play_mode = AnimationNodeAnimation.PLAY_MODE_BACKWARD
	Rigs.add_tree(model.get_node("AnimationPlayer"), machine)
	var path := _measure(brain, "Retreat", "hips")
	check_near(path.origins[0], Vector3.UP + TRAVEL, 0.001, "the start")
	check_near(path.origins[-1], Vector3.UP, 0.001, "the end")


func test_root_motion_is_given_apart_from_the_bones_path():
	for has_track in [false, true]:
		var model := _turned_model()
		if has_track:
			model.get_node("AnimationPlayer").root_motion_track = "Armature/Skeleton3D:hips"
		var path := _measure(_add_with(model), "atk", "hips", true)
		check_eq(path.travel.size(), 31, "the samples")
		check_near(path.travel[15], Vector3(0.5, 0, 1.5), 0.001, "half of the travel")
		check_near(path.travel[30], Vector3(1, 0, 3), 0.001, "all of it")
		check_near(path.origins[30], Vector3.UP * (1.0 if has_track else 1.5), 0.001, "the hips")


func test_a_clip_that_only_bobs_has_no_root_motion():
	check("travel" not in _measure(_add_with(_turned_model()), "wat", "hips", true))


func _turned_model() -> Node3D:
	return Rigs.skeleton_model(TRAVEL, Basis(Vector3.RIGHT, PI / 2) * 0.01, Basis(Vector3.UP, 1))


func _add_with(model: Node3D) -> EnemyBrain:
	var brain := add_enemy("melee_arc", Vector3.ZERO, {}, {})
	brain.add_sibling(model)
	return brain


func _measure(brain: EnemyBrain, clip: String, bone: String, root_motion := false) -> Dictionary:
	return EnemyAttacksInternalRoom.measure_clip(brain, clip, bone, root_motion)


func _check_like_the_engine(brain: EnemyBrain, model: Node3D, clip: String, bone: String) -> void:
	var path := _measure(brain, clip, bone)
	var player: AnimationPlayer = model.get_node("AnimationPlayer")
	var length := player.get_animation(clip).length
	check_near(path.origins.size() - 1.0, length * 30, 0.501, "the intervals")
	player.play(clip)
	var worst := 0.0
	for at in path.origins.size():
		player.seek(length * at / (path.origins.size() - 1), true)
		var posed := Rigs.bone_in_body(model, bone)
		worst = maxf(worst, posed.origin.distance_to(path.origins[at]))
		worst = maxf(worst, posed.basis.y.normalized().distance_to(path.axes[at]))
	check_near(worst, 0.0, 0.002, "the worst error in " + clip)
