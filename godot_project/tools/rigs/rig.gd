@abstract
extends "figure.gd"
## A figure with clips. Each script in bestiary/ extends this, and is named for its `model_id`.
##
## A pose is a dictionary of changes from rest. `arm` turns a joint, or both of a pair, in degrees;
## `arm_at` moves it; `arm_grow` adds to its scale. A positive X tips a head down and swings a
## hanging limb back, Y turns to the left, and Z lifts a left limb outward.

const Baker := preload("baker.gd")
const REST := {}
## As `_grow` values, these show a concealed joint and hide any other.
const SHOWN := Vector3.ONE * (1 - TINY)
const GONE := -SHOWN
## The seconds from the opening of a window to the end of the blow.
const BLOW := 0.1
## The window of every attack of a model that is not in the bestiary's table.
const USUAL_WINDOW := Vector2(0.4, 0.6)

var _baker := Baker.new(skeleton)
var _attacks: Array

## Adds the clips.
@abstract func animate() -> void


## The finished scene, timed for `attacks`: the table's rows of the enemies that use this model.
func build(attacks: Array) -> Node3D:
	_attacks = attacks
	shape()
	finish()
	animate()
	var player := AnimationPlayer.new()
	player.name = "AnimationPlayer"
	player.add_animation_library("", _baker.bake())
	scene.add_child(player)
	player.owner = scene
	return scene


## The sum of two poses, the second scaled by `amount`.
static func plus(pose: Dictionary, other: Dictionary, amount := 1.0) -> Dictionary:
	var sum := pose.duplicate()
	for key: StringName in other:
		sum[key] = sum.get(key, Vector3.ZERO) + other[key] * amount
	return sum


## A clip from poses keyed by the fraction of it at which each is reached.
func clip(token: String, seconds: float, keys: Dictionary[float, Dictionary]) -> void:
	_baker.add(token, seconds, keys)


## A clip through evenly spaced poses.
func steps(token: String, seconds: float, poses: Array[Dictionary]) -> void:
	var keys: Dictionary[float, Dictionary] = {}
	for at in poses.size():
		keys[at / (poses.size() - 1.0)] = poses[at]
	clip(token, seconds, keys)


## A loop that swings to either side of `base`.
func sway(token: String, seconds: float, swing: Dictionary, base := REST) -> void:
	steps(token, seconds, [plus(base, swing), plus(base, swing, -1), plus(base, swing)])


## An idle loop.
func breathe(token: String, base := REST) -> void:
	var breath := {body_grow = v(0.02, 0.025), head = v(-4), arm = v(0, 0, 3), tail = v(0, 12)}
	sway(token, 1.6, _known(breath), base)


## A gait for two legs or four, each swinging `degrees`. Arms serve as forelegs.
func stride(token: String, seconds: float, degrees: float, base := REST) -> void:
	var back := v(degrees)
	var swing := _known({leg_l = -back, leg_r = back, arm_l = back, arm_r = -back, tail = v(0, 18)})
	swing.body = v(0, 0, 3)
	var passing := plus(base, {body_at = v(0, degrees * 0.002)})
	var step := plus(base, swing)
	steps(token, seconds, [step, passing, plus(base, swing, -1), passing, step])


## An attack that draws back to `windup`, and lands `blow` as the table's window opens.
func strike(
	token: String, seconds: float, windup: Dictionary, blow: Dictionary, base := REST
) -> void:
	var span := window(token)
	var keys: Dictionary[float, Dictionary] = {0.0: base, 1.0: base}
	keys[span.x * 0.55] = plus(base, windup, 0.9)
	keys[span.x] = plus(base, windup)
	keys[span.x + BLOW / seconds] = plus(base, blow)
	keys[span.y] = plus(base, blow)
	clip(token, seconds, keys)


## An attack that goes from `windup` through one whole turn of the body during the window.
func whirl(token: String, seconds: float, windup: Dictionary, spread: Dictionary) -> void:
	var span := window(token)
	var turned := {body = v(0, 360)}
	var keys: Dictionary[float, Dictionary] = {0.0: REST, 1.0: turned}
	keys[span.x * 0.55] = plus(REST, windup, 0.9)
	keys[span.x] = windup
	keys[span.y] = plus(turned, spread)
	clip(token, seconds, keys)


## A jump that leaves the ground as the window opens, and lands as it closes.
func leap(
	token: String, seconds: float, squat: Dictionary, airborne: Dictionary, landed: Dictionary
) -> void:
	var span := window(token)
	var keys: Dictionary[float, Dictionary] = {0.0: REST, span.x: squat, span.y: landed, 1.0: REST}
	keys[span.x * 0.6] = squat
	keys[lerpf(span.x, span.y, 0.55)] = airborne
	keys[lerpf(span.y, 1, 0.5)] = landed
	clip(token, seconds, keys)


## The blow of an attack whose windup and recovery are clips of their own.
func release(token: String, seconds: float, from: Dictionary, blow: Dictionary, to := REST) -> void:
	var span := window(token)
	clip(
		token, seconds, {0.0: from, span.x: from, span.x + BLOW / seconds: blow, 0.7: blow, 1.0: to}
	)


func flinch(token := "dmg", base := REST) -> void:
	var jolt := {body = v(-16, 0, 6), body_at = v(0, 0.05, -0.15), head = v(-22), jaw = v(25)}
	clip(token, 0.3, {0.0: base, 0.25: plus(base, _known(jolt)), 1.0: base})


## A death: it reels, falls to `fallen` and bounces once.
func collapse(fallen: Dictionary, token := "ded", base := REST) -> void:
	var reel := plus(base, _known({body = v(-20), body_at = v(0, 0.15), head = v(-25)}))
	var bounce := plus(fallen, {body_at = v(0, 0.08)})
	clip(token, 1.0, {0.0: base, 0.2: reel, 0.55: fallen, 0.66: bounce, 0.78: fallen, 1.0: fallen})


## The fractions of the clip `token` at which the table opens and closes its window.
func window(token: String) -> Vector2:
	for attack: Dictionary in _attacks:
		if attack.clip == token:
			return Vector2(attack.windup_frac, attack.damage_end_frac)
	if _attacks:
		push_error("%s: no attack in the table plays the clip '%s'" % [scene.name, token])
	return USUAL_WINDOW


## A stock pose, less the joints that this figure lacks.
func _known(pose: Dictionary) -> Dictionary:
	var known := {}
	for key: StringName in pose:
		if not sides_of(Baker.joint_of(key)).is_empty():
			known[key] = pose[key]
	return known
