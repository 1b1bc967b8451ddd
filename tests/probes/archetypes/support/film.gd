extends Node
## What one enemy's real body and AnimationPlayer show, tick by tick.

var brain: Node
var body: CharacterBody3D
var model: Node3D
var animator: AnimationPlayer
## Each as {clip, position, pose}.
var frames := []

var _skeleton: Skeleton3D


func _init(its_brain: Node, its_model: Node3D) -> void:
	brain = its_brain
	body = brain.get_parent()
	model = its_model
	animator = model.get_node("AnimationPlayer")
	_skeleton = model.find_children("*", "Skeleton3D")[0]


func _physics_process(_delta: float) -> void:
	frames.append({"clip": clip(), "position": body.position, "pose": pose()})


func clip() -> String:
	return animator.assigned_animation


## Where each bone is, in the model.
func pose() -> Array:
	return range(_skeleton.get_bone_count()).map(_skeleton.get_bone_global_pose)


## The clips that it has shown for more than a tick, in order.
func clips() -> Array:
	var shown := []
	for index in range(1, frames.size()):
		var held: String = frames[index].clip
		if held and held == frames[index - 1].clip and shown.slice(-1) != [held]:
			shown.append(held)
	return shown


func frames_of(clip_name: String) -> Array:
	return frames.filter(func(frame): return frame.clip == clip_name)


func seconds_of(clip_name: String) -> float:
	return float(frames_of(clip_name).size()) / Engine.physics_ticks_per_second


## How far it went along the ground, between ticks that both show the clip.
func metres_of(clip_name: String) -> float:
	var metres := 0.0
	for index in range(1, frames.size()):
		if frames[index].clip == clip_name and frames[index - 1].clip == clip_name:
			var step: Vector3 = frames[index].position - frames[index - 1].position
			metres += Vector2(step.x, step.z).length()
	return metres


func speed_of(clip_name: String) -> float:
	return metres_of(clip_name) / seconds_of(clip_name)


## Whether its bones moved while it showed the clip.
func is_animated_on(clip_name: String) -> bool:
	var shown := frames_of(clip_name)
	return shown.any(func(frame): return frame.pose != shown[0].pose)


func distance_to(node: Node3D) -> float:
	var offset := node.position - body.position
	return Vector2(offset.x, offset.z).length()


func faces(node: Node3D) -> bool:
	var offset := node.position - body.position
	return body.basis.z.dot(Vector3(offset.x, 0, offset.z).normalized()) > 0.99
