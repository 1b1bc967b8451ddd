extends RefCounted
## Turns timed poses into Animations. glTF keys are linear, so the easing is baked into extra keys.

const SIDES: Dictionary[String, float] = {"": 1.0, "_l": 1.0, "_r": -1.0}
const KEYS_IN_A_MOVE := 4
## Two keys take the short way round, so a spin needs keys less than half a turn apart.
const DEGREES_IN_A_KEY := 40.0

var _skeleton: Skeleton3D
var _lengths: Dictionary[String, float] = {}
## For each clip, its poses by fraction, with every pair written out as two joints.
var _clips: Dictionary[String, Dictionary] = {}
## Every clip keys every channel that any clip moves, so none inherits the pose of the last.
var _channels: Dictionary[String, bool] = {}
## The clips whose poses are so close together that they need no easing.
var _even: Dictionary[String, bool] = {}


func _init(skeleton: Skeleton3D) -> void:
	_skeleton = skeleton


## The joint or pair that a key of a pose moves.
static func joint_of(key: String) -> String:
	return key.trim_suffix("_at").trim_suffix("_grow")


func add(token: String, seconds: float, keys: Dictionary[float, Dictionary]) -> void:
	_lengths[token] = seconds
	_clips[token] = {}
	for fraction in keys:
		_clips[token][fraction] = _by_channel(keys[fraction])
	_clips[token].sort()


func leave_even(token: String) -> void:
	_even[token] = true


func bake() -> AnimationLibrary:
	var library := AnimationLibrary.new()
	for token in _clips:
		var animation := Animation.new()
		animation.length = _lengths[token]
		for channel in _channels:
			_add_track(animation, channel, _clips[token], token in _even)
		library.add_animation(token, animation)
	return library


func _by_channel(pose: Dictionary) -> Dictionary[String, Vector3]:
	var values: Dictionary[String, Vector3] = {}
	for key: String in pose:
		var name := joint_of(key)
		var suffix := key.trim_prefix(name)
		if _skeleton.find_bone(name) < 0 and _skeleton.find_bone(name + "_l") < 0:
			push_error("%s: a pose moves '%s', which is no joint" % [_skeleton.owner.name, name])
		for side in SIDES:
			if _skeleton.find_bone(name + side) < 0:
				continue
			var flip := SIDES[side]
			var mirror: Vector3 = {"": Vector3(1, flip, flip), "_at": Vector3(flip, 1, 1)}.get(
				suffix, Vector3.ONE
			)
			var channel := name + side + suffix
			values[channel] = values.get(channel, Vector3.ZERO) + pose[key] * mirror
			_channels[channel] = true
	return values


func _add_track(animation: Animation, channel: String, poses: Dictionary, is_even: bool) -> void:
	var rest := _skeleton.get_bone_rest(_skeleton.find_bone(joint_of(channel)))
	var type := Animation.TYPE_ROTATION_3D
	if channel.ends_with("_at"):
		type = Animation.TYPE_POSITION_3D
	elif channel.ends_with("_grow"):
		type = Animation.TYPE_SCALE_3D
	var track := animation.add_track(type)
	animation.track_set_path(track, "%s:%s" % [_skeleton.name, joint_of(channel)])
	var values := _eased(channel, poses, is_even)
	for fraction in values:
		var time := fraction * animation.length
		match type:
			Animation.TYPE_POSITION_3D:
				animation.track_insert_key(track, time, rest.origin + values[fraction])
			Animation.TYPE_SCALE_3D:
				animation.track_insert_key(track, time, rest.basis.get_scale() + values[fraction])
			_:
				var turn := Quaternion.from_euler(values[fraction] * PI / 180)
				animation.track_insert_key(track, time, turn)


func _eased(channel: String, poses: Dictionary, is_even: bool) -> Dictionary[float, Vector3]:
	var values: Dictionary[float, Vector3] = {0.0: poses[0.0].get(channel, Vector3.ZERO)}
	var fractions := poses.keys()
	for at in range(1, fractions.size()):
		var from: Vector3 = poses[fractions[at - 1]].get(channel, Vector3.ZERO)
		var to: Vector3 = poses[fractions[at]].get(channel, Vector3.ZERO)
		var degrees := from.distance_to(to)
		var count := 1 if from == to else maxi(KEYS_IN_A_MOVE, ceili(degrees / DEGREES_IN_A_KEY))
		if is_even:
			count = 1
		for key in range(1, count + 1):
			var part := float(key) / count
			# A spin keeps one speed, so that it can loop.
			var weight := part if degrees >= 360 else smoothstep(0, 1, part)
			values[lerpf(fractions[at - 1], fractions[at], part)] = from.lerp(to, weight)
	return values
