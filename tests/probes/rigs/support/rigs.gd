extends RefCounted
## Makes skeletons and AnimationTrees for the probes of rigs.


## A model whose "hips" stand 1 m up, under an armature and a root bone with these bases. Its clip
## "atk" moves them by `travel` metres in a second, and the others bob them.
static func skeleton_model(travel: Vector3, armature := Basis(), root := Basis()) -> Node3D:
	var model := Node3D.new()
	var holder := Node3D.new()
	holder.name = "Armature"
	holder.basis = armature
	model.add_child(holder)
	var skeleton := Skeleton3D.new()
	skeleton.name = "Skeleton3D"
	holder.add_child(skeleton)
	var to_bone := (armature * root).inverse()
	skeleton.set_bone_rest(skeleton.add_bone("root"), Transform3D(root))
	skeleton.set_bone_rest(skeleton.add_bone("hips"), Transform3D(Basis(), to_bone * Vector3.UP))
	skeleton.set_bone_parent(1, 0)
	skeleton.reset_bone_poses()
	var library := AnimationLibrary.new()
	for clip in ["wat", "wlk", "run", "atk", "ded"]:
		var animation := Animation.new()
		animation.track_set_path(
			animation.add_track(Animation.TYPE_POSITION_3D), "Armature/Skeleton3D:hips"
		)
		var shift := travel if clip == "atk" else Vector3.UP * 0.5
		animation.position_track_insert_key(0, 0, to_bone * Vector3.UP)
		animation.position_track_insert_key(0, 1, to_bone * (Vector3.UP + shift))
		library.add_animation(clip, animation)
	var player := AnimationPlayer.new()
	player.name = "AnimationPlayer"
	player.add_animation_library("", library)
	model.add_child(player)
	return model


## Where a bone is, in the space of the body that `model` is under.
static func bone_in_body(model: Node3D, bone := "hips") -> Transform3D:
	var skeleton: Skeleton3D = model.find_children("", "Skeleton3D", true, false)[0]
	var pose := skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone(bone))
	return model.get_parent().global_transform.affine_inverse() * pose


## A state for each clip, which Start leads to the first of.
static func machine(clips: Array) -> AnimationNodeStateMachine:
	var made := AnimationNodeStateMachine.new()
	for clip in clips:
		var state := AnimationNodeAnimation.new()
		state.animation = clip
		made.add_node(clip, state)
	made.add_transition("Start", clips[0], automatic(false))
	return made


static func automatic(at_end := true, fade := 0.0) -> AnimationNodeStateMachineTransition:
	var transition := AnimationNodeStateMachineTransition.new()
	transition.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
	transition.xfade_time = fade
	if at_end:
		transition.switch_mode = AnimationNodeStateMachineTransition.SWITCH_MODE_AT_END
	return transition


## Adds a tree that plays `player` beside it.
static func add_tree(player: AnimationPlayer, root: AnimationRootNode) -> AnimationTree:
	var tree := AnimationTree.new()
	tree.tree_root = root
	tree.anim_player = "../" + player.name
	player.add_sibling(tree)
	return tree
