extends "res://tests/harness/probe.gd"
## The base of the presets' probes: an enemy with a real rig, and a film of it tick by tick.

const WALKERS := ["soldier", "archer", "mage", "brute", "beast", "swarmer"]
const TICK := 1.0 / 60
## Radians a second.
const SHARP_TURN := PI

var foot_bones := ["foot_l", "foot_r"]
var hand_bones := ["hand_l", "hand_r"]
var entry := {"attacks": [{"windup_frac": 0.4}]}

var brain: EnemyBrain
var body: CharacterBody3D
var player: CharacterBody3D
var animation: AnimationPlayer
var skeleton: Skeleton3D


func before_each():
	time_limit = 2000
	add_floor(400)


func make_model() -> Node3D:
	return load("res://models/watchman.glb").instantiate()


## Replaces the enemy and the player. Both have their origins in the middle of their capsules.
func meet(preset: String, distance: float, keys := {}, stats := {}, model: Node3D = null):
	for old in [body, player].filter(is_instance_valid):
		old.free()
	use_table({"it": entry.merged({"archetype": preset}).merged(keys, true)})
	var fields := stats.merged({"id": "it", "detection_range": 100, "hp_base": 9999})
	brain = Build.enemy(Vector3(0, 0.9, 0), fields, {})
	body = brain.get_parent()
	player = Build.target(Vector3(0, 0.9, distance))
	model = model if model else make_model()
	model.position.y = -0.9
	for character in [body, player]:
		character.get_child(0).position.y = 0
	body.add_child(model)
	skeleton = model.find_children("", "Skeleton3D", true, false)[0]
	animation = model.find_children("", "AnimationPlayer", true, false)[0]
	add(player)
	add(body)


## `on_tick` is given the number of each tick, before it.
func film(duration: float, on_tick := Callable()) -> Array:
	var frames := []
	for tick in roundi(duration / TICK):
		if on_tick:
			on_tick.call(tick)
		await ticks(1)
		var frame := {place = body.global_transform, clip = String(animation.assigned_animation)}
		frame.time = animation.current_animation_position if frame.clip else 0.0
		frame.feet = foot_bones.map(bone_at)
		frame.hands = hand_bones.map(func(bone): return body.to_local(bone_at(bone)))
		frames.append(frame)
	return frames


func bone_at(bone: String) -> Vector3:
	return skeleton.to_global(skeleton.get_bone_global_pose(skeleton.find_bone(bone)).origin)


## The metres that feet move while they are within 2 cm of their lowest, for each metre that the
## body moves meanwhile. A sharp turn, which swivels them, is left out.
func slide_of(frames: Array) -> float:
	var slid := 0.0
	var gone := 0.0
	var lowest := func(frame): return frame.feet.map(func(foot): return foot.y).min()
	var ground: float = frames.map(lowest).min() + 0.02
	for foot in foot_bones.size():
		for index in range(1, frames.size()):
			var from: Dictionary = frames[index - 1]
			var to: Dictionary = frames[index]
			var turn: float = from.place.basis.z.angle_to(to.place.basis.z)
			if maxf(from.feet[foot].y, to.feet[foot].y) < ground and turn < SHARP_TURN * TICK:
				slid += (to.feet[foot] - from.feet[foot]).slide(Vector3.UP).length()
				gone += from.place.origin.distance_to(to.place.origin)
	check(gone > 0.1, "the body has moved over a planted foot")
	return slid / gone
