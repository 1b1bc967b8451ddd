@tool
extends "source.gd"
## A 3D model or scene, which is posed to measure its body and its attacks.

const SceneFolder := preload("../boss_parts/scene_folder.gd")
const Surface := preload("surface.gd")
const SAMPLES_A_SECOND := 60
const MOST_SAMPLES := 300
const STAND_IN := {"radius": 0.45, "height": 1.8, "lift": 0.0}
## Nodes that would act on their own in the preview.
const UNWANTED: Array[String] = [
	"Camera3D", "AnimationTree", "AudioStreamPlayer", "AudioStreamPlayer3D", "WorldEnvironment"
]

## Its body at its own size.
var figure := STAND_IN
## Whether its root is a character already. The enemy's scene then inherits it, at its own size.
var is_body := false

var _model: Node3D
var _player: AnimationPlayer
## The Animation behind each clip. In a state machine the two have names of their own.
var _animations: Dictionary[String, String] = {}
var _has_collider := false
var _surface: Surface
var _paths: Dictionary[String, Array] = {}


## `root` is a new instance of the file at `from`, or null for a stand-in.
func _init(from: String, root: Node) -> void:
	path = from
	node = Node3D.new()
	fault = _fault_of(root) if root else ""
	if root and fault:
		root.free()
	_model = root if root and not fault else _stand_in()
	is_body = _model is CharacterBody3D
	_has_collider = not _model.find_children("", "CollisionShape3D", false, false).is_empty()
	_player = SceneFolder.player_of(_model)
	if _player:
		_list_clips()
	for each: Variant in [_model] + _model.find_children("*", "", true, false):
		if is_instance_valid(each) and each.get_class() in UNWANTED:
			each.free()
		elif is_instance_valid(each):
			each.set_script(null)
	node.add_child(_model)


func is_sprite() -> bool:
	return false


func fit(idle: String) -> void:
	if _surface == null:
		_surface = Surface.new(node)
	_pose(idle, 0)
	var measured := EnemyAttacksInternalMaker.measure_figure(_surface.points())
	figure = measured if measured and path else STAND_IN
	size = figure.height


func body() -> Dictionary:
	return {"radius": figure.radius * _scale()}


func attack(clip: String) -> Dictionary:
	var seconds := _player.get_animation(_animations[clip]).length
	if clip not in _paths:
		_paths[clip] = _sample(clip, seconds)
	var fitted := Transform3D(Basis(Vector3.UP, PI * int(is_turned)) * _scale(), Vector3.ZERO)
	var paths: Array[PackedVector3Array] = []
	for each: PackedVector3Array in _paths[clip]:
		paths.append(fitted * each)
	var swing := EnemyAttacksInternalMaker.measure_swing(paths, seconds, size)
	return {"clip": clip, "seconds": seconds}.merged({"swing": swing} if swing else {})


func play(clip: String) -> void:
	node.rotation.y = PI * int(is_turned)
	_pose(clip, 0)


func scene_text(id: String, stats_path: String, _own_clips: Dictionary) -> String:
	var height := snappedf(figure.height * _scale(), 0.01)
	var radius := snappedf(figure.radius * _scale(), 0.01)
	var text := "[gd_scene format=3]\n\n"
	text += line('[ext_resource type="Resource" path=%s id="stats"]', [stats_path])
	if path:
		text += line('[ext_resource type="PackedScene" path=%s id="model"]', [path])
	else:
		text += '\n[sub_resource type="CapsuleMesh" id="look"]\n'
		text += line("radius = %s\nheight = %s", [STAND_IN.radius, STAND_IN.height])
	var needs_shape := not (is_body and _has_collider)
	if needs_shape:
		text += '\n[sub_resource type="CapsuleShape3D" id="shape"]\n'
		text += line("radius = %s\nheight = %s", [radius, height])
	var kind := 'instance=ExtResource("model")' if is_body else 'type="CharacterBody3D"'
	text += line("\n[node name=%s " + kind + "]", [node_name(id)])
	if needs_shape:
		text += '\n[node name="CollisionShape3D" type="CollisionShape3D" parent="."]\n'
		var place := Transform3D(Basis(), Vector3.UP * height / 2)
		text += line('transform = %s\nshape = SubResource("shape")', [place])
	text += "" if is_body else _model_text()
	text += '\n[node name="EnemyBrain" type="EnemyBrain" parent="."]\n'
	text += 'enemy_data = ExtResource("stats")\n'
	return text + (line("model_front = %s", [EnemyBrain.FRONT_NEG_Z]) if is_turned else "")


func _model_text() -> String:
	var text := '\n[node name="Model" parent="." instance=ExtResource("model")]\n'
	if path.is_empty():
		text = '\n[node name="Look" type="MeshInstance3D" parent="."]\nmesh = SubResource("look")\n'
	var lift: Vector3 = Vector3.UP * figure.lift
	var place := _model.transform.translated(lift).scaled(Vector3.ONE * _scale())
	var is_moved := path.is_empty() or not place.is_equal_approx(_model.transform)
	return text + (line("transform = %s", [place]) if is_moved else "")


func _scale() -> float:
	return 1.0 if is_body or absf(size - figure.height) < 0.01 else size / figure.height


func _fault_of(root: Node) -> String:
	if not root is Node3D:
		return "%s has no 3D root, and no AnimatedSprite2D with frames." % path
	if root.find_children("", "EnemyBrain", true, false):
		return "%s is an enemy already. Choose its model, or copy it in the enemy room." % path
	if root is PhysicsBody3D and not root is CharacterBody3D:
		var advice := "The root of %s is a %s, which would block its own enemy. Choose its model."
		return advice % [path, root.get_class()]
	return ""


## A brain plays the states of a state machine, if there is one.
func _list_clips() -> void:
	for tree: AnimationTree in _model.find_children("", "AnimationTree", true, false):
		var machine := tree.tree_root as AnimationNodeStateMachine
		for state: String in machine.get_node_list() if machine and tree.active else []:
			var played := machine.get_node(state) as AnimationNodeAnimation
			if played and _player.has_animation(played.animation):
				_animations[state] = played.animation
	if _animations.is_empty():
		for clip in _player.get_animation_list():
			_animations[clip] = clip
	_animations.erase("RESET")
	clips = _animations.keys()
	_player.autoplay = ""
	_player.playback_default_blend_time = 0
	_player.animation_finished.connect(_player.play, CONNECT_DEFERRED)


## The path of each tip through the clip.
func _sample(clip: String, seconds: float) -> Array:
	var steps := clampi(roundi(seconds * SAMPLES_A_SECOND), 1, MOST_SAMPLES)
	var paths := []
	for step in steps + 1:
		# Short of the end, where a clip that loops would be back at its start.
		_pose(clip, seconds * minf(step / float(steps), 0.9999))
		var tips := _surface.tips()
		for tip in tips.size():
			if step == 0:
				paths.append(PackedVector3Array())
			paths[tip].append(tips[tip])
	return paths


func _pose(clip: String, seconds: float) -> void:
	if clip not in _animations:
		return
	if _player.assigned_animation != _animations[clip]:
		for skeleton: Skeleton3D in _model.find_children("", "Skeleton3D", true, false):
			skeleton.reset_bone_poses()
	_player.play(_animations[clip], 0)
	_player.seek(seconds, true, true)


static func _stand_in() -> Node3D:
	var look := MeshInstance3D.new()
	look.mesh = CapsuleMesh.new()
	look.mesh.radius = STAND_IN.radius
	look.mesh.height = STAND_IN.height
	look.position.y = STAND_IN.height / 2
	return look
