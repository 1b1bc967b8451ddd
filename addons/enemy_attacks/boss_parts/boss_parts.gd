extends Node3D
## Adds the [code]parts[/code] that the boss table gives a boss.
##
## Make it the last child of the boss's model, and set [member boss_id].

const SceneFolder := preload("scene_folder.gd")

## The parts whose lack of a model has been told.
static var _told: Dictionary[String, bool] = {}

## The boss's id in the boss table.
@export var boss_id := ""

var _leader: AnimationPlayer
var _followers: Array[AnimationPlayer] = []
## For each follower, its clip for the one that the body plays, or "".
var _clips: Array[String] = []
var _body_clip := ""


func _ready() -> void:
	# After the body's clip has moved on.
	process_priority = 1
	rebuild()


func _process(_delta: float) -> void:
	if not is_instance_valid(_leader) or _leader.assigned_animation.is_empty():
		return
	if _body_clip != _leader.assigned_animation:
		_body_clip = _leader.assigned_animation
		_clips.assign(_followers.map(_clip_of))
	for index in _followers.size():
		if _clips[index]:
			_followers[index].assigned_animation = _clips[index]
			_followers[index].seek(_leader.current_animation_position, true)


## Makes the parts again, as the boss table now has them.
func rebuild() -> void:
	for child in get_children():
		child.free()
	_followers.clear()
	_body_clip = ""
	_leader = SceneFolder.player_of(get_parent())
	var boss := EnemyAttackRegistry.get_boss(boss_id)
	if boss.is_empty():
		push_warning("%s adds no parts: the boss table has no boss “%s”." % [name, boss_id])
	elif boss.parts:
		var models := SceneFolder.new(ProjectSettings.get_setting(SceneFolder.MODELS_SETTING))
		for part: Dictionary in boss.parts:
			_add_part(part, models)


func _add_part(part: Dictionary, models: SceneFolder) -> void:
	for instance: Dictionary in part.instances if part.instances else [{}]:
		var copy := models.instantiate(part.part)
		if copy == null:
			_tell_of_missing(part.part, models.folder)
			return
		copy.name = part.part.validate_node_name()
		add_child(copy, true)
		if _lay_along(copy, PackedVector3Array(instance.get("curve", []).map(_vector))):
			continue
		if instance:
			copy.position = _vector(instance.pos)
			copy.rotation_degrees = Vector3(instance.pitch_deg, instance.yaw_deg, instance.roll_deg)
		var player := SceneFolder.player_of(copy)
		if player and part.animated:
			player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
			_followers.append(player)


## False if the copy has no chain of bones, or the points make no curve.
func _lay_along(copy: Node3D, points: PackedVector3Array) -> bool:
	var skeletons := copy.find_children("", "Skeleton3D", true, false)
	if points.size() < 2 or skeletons.is_empty():
		return false
	var skeleton: Skeleton3D = skeletons[0]
	var to_model := global_transform.affine_inverse() * skeleton.global_transform
	var bones := _longest_chain(skeleton)
	var rests: Array[Transform3D] = []
	var distances := PackedFloat64Array()
	for bone in bones:
		var rest := to_model * skeleton.get_bone_global_rest(bone)
		distances.append(
			distances[-1] + rest.origin.distance_to(rests[-1].origin) if rests else 0.0
		)
		rests.append(rest)
	if rests.size() < 2:
		return false
	var axis := rests[-1].origin - rests[0].origin
	var poses := EnemyAttackRegistry.get_curve_poses(points, distances, axis)
	var parent := to_model
	for index in poses.size():
		var pose := poses[index] * Transform3D(rests[index].basis)
		skeleton.set_bone_pose(bones[index], parent.affine_inverse() * pose)
		parent = pose
	# A clip that starts by itself would undo the pose.
	for mixer: AnimationMixer in copy.find_children("", "AnimationMixer", true, false):
		mixer.active = mixer.active and poses.is_empty()
	return not poses.is_empty()


## A part's clip has the body's clip's name, or ends in the same token.
func _clip_of(player: AnimationPlayer) -> String:
	var words := _body_clip.split("_")
	for start in words.size():
		var token := "_".join(words.slice(start))
		for clip in player.get_animation_list():
			if clip == token or clip.ends_with("_" + token):
				return clip
	return ""


func _tell_of_missing(part: String, folder: String) -> void:
	var warning := (
		"The boss “%s” has the part “%s”, and %s has no model of that name. Add one, or set %s."
		% [boss_id, part, folder, SceneFolder.MODELS_SETTING]
	)
	if warning not in _told:
		_told[warning] = true
		push_warning(warning)


## From a root bone to the leaf that is the most bones away.
static func _longest_chain(skeleton: Skeleton3D) -> Array[int]:
	var longest: Array[int] = []
	for leaf in skeleton.get_bone_count():
		var chain: Array[int] = [leaf]
		while skeleton.get_bone_parent(chain[0]) >= 0:
			chain.push_front(skeleton.get_bone_parent(chain[0]))
		if chain.size() > longest.size():
			longest = chain
	return longest


static func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])
