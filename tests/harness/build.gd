extends RefCounted
## Makes the nodes that probes and the table run are built from. Nothing here enters the tree.

const Target := preload("target.gd")


static func box(centre: Vector3, size: Vector3) -> StaticBody3D:
	var body := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	body.add_child(collider)
	body.position = centre
	return body


## A square floor whose top is at y = 0.
static func ground(side: float) -> StaticBody3D:
	return box(Vector3(0, -0.5, 0), Vector3(side, 1, side))


## A capsule with its feet at the body's origin.
static func character(at: Vector3, radius := 0.5, height := 1.8) -> CharacterBody3D:
	var body := CharacterBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = CapsuleShape3D.new()
	collider.shape.radius = radius
	collider.shape.height = maxf(height, 2 * radius)
	collider.position.y = collider.shape.height / 2
	body.add_child(collider)
	body.position = at
	return body


static func target(at: Vector3, script: Script = Target) -> CharacterBody3D:
	var body := character(at)
	body.set_script(script)
	body.add_to_group("player")
	return body


## A "Model" with an AnimationPlayer, from {clip name: seconds}; `library/clip` names a library.
## Each clip moves the child "Pose" from x = 0 to 1, so its x is how much of the clip is shown.
static func rig(clips: Dictionary) -> Node3D:
	var model := Node3D.new()
	model.name = "Model"
	var pose := Node3D.new()
	pose.name = "Pose"
	model.add_child(pose)
	var player := AnimationPlayer.new()
	player.name = "AnimationPlayer"
	model.add_child(player)
	for clip: String in clips:
		var library := clip.get_base_dir()
		if not player.has_animation_library(library):
			player.add_animation_library(library, AnimationLibrary.new())
		player.get_animation_library(library).add_animation(
			clip.get_file(), _animation(clips[clip])
		)
	return model


## Stats with these fields, and the defaults for the rest.
static func stats(fields: Dictionary) -> EnemyBrainStats:
	var made := EnemyBrainStats.new()
	for field in fields:
		made.set(field, fields[field])
	return made


## A body with a seeded brain and, unless `clips` is empty, a rig. Returns the brain.
static func enemy(at: Vector3, fields: Dictionary, clips: Dictionary) -> Node:
	var data := stats(fields)
	var body := character(at, data.collision_radius, fields.get("collision_height", 1.8))
	if clips:
		body.add_child(rig(clips))
	var brain := EnemyBrain.new()
	brain.name = "EnemyBrain"
	brain.enemy_data = data
	brain.seed = 1
	body.add_child(brain)
	return brain


static func _animation(length: float) -> Animation:
	var animation := Animation.new()
	animation.length = length
	var track := animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(track, "Pose:position:x")
	animation.track_set_interpolation_loop_wrap(track, false)
	animation.track_insert_key(track, 0.0, 0.0)
	animation.track_insert_key(track, animation.length, 1.0)
	return animation
