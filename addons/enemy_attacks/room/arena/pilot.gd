extends RefCounted
## Drives the dummy by the keys, or by itself: it lets attacks come, dodges some, and strikes back.

const Dummy := preload("dummy.gd")
const DODGE_CHANCE := 0.5
## It dodges this many seconds before the window opens.
const DODGE_LEAD := 0.06
const SECONDS_BETWEEN_STRIKES := 4.0
## Between attacks it makes for one of these gaps in turn, so that every band gets its chance.
const GAPS: Array[float] = [0.6, 4.0, 0.6, 7.0]

var is_automatic := true

var _dummy: Dummy
var _keys := Vector3.ZERO
var _luck := RandomNumberGenerator.new()
var _still_for := 0.0
var _strike_in := 0.0
var _attacks := 0
var _was_attacking := false
var _will_dodge := false


func _init(dummy: Dummy) -> void:
	_dummy = dummy


func reset(luck: int) -> void:
	_luck.seed = luck
	_still_for = 0.0
	_strike_in = 0.0
	_attacks = 0
	_was_attacking = false


func capture() -> Array:
	return [_luck.state, _still_for, _strike_in, _attacks, _was_attacking, _will_dodge]


func resume(moment: Array) -> void:
	_luck.state = moment[0]
	_still_for = moment[1]
	_strike_in = moment[2]
	_attacks = moment[3]
	_was_attacking = moment[4]
	_will_dodge = moment[5]


func take_over() -> void:
	is_automatic = false


func steer(keys: Vector3) -> void:
	_keys = keys.limit_length()
	if _keys:
		take_over()


func stand_still(seconds: float) -> void:
	_still_for = seconds


func drive(seconds: float, brain: EnemyBrain) -> void:
	_still_for -= seconds
	_strike_in -= seconds
	_dummy.heading = Vector3.ZERO if is_automatic else _keys
	if is_automatic and _still_for <= 0:
		_fight(brain)


func _fight(brain: EnemyBrain) -> void:
	var offset := (_dummy.foe.position - _dummy.position) * Vector3(1, 0, 1)
	var gap := offset.length() - _dummy.foe.collision_radius - _dummy.collision_radius
	var playhead := EnemyAttacksInternalRoom.playhead(brain)
	if playhead and not _was_attacking:
		_attacks += 1
		_will_dodge = _luck.randf() < DODGE_CHANCE
	_was_attacking = not playhead.is_empty()
	var state := brain.get_state()
	var is_open := state == EnemyBrain.LOAFING or brain.get_damage_taken_multiplier() > 1
	if is_open and _strike_in <= 0 and gap < Dummy.REACH * 2:
		_dummy.heading = offset.normalized()
		if gap < Dummy.REACH - _dummy.collision_radius:
			_strike_in = SECONDS_BETWEEN_STRIKES
			_dummy.strike()
	elif playhead:
		if _will_dodge and playhead.opens_in <= DODGE_LEAD:
			_will_dodge = false
			_dummy.heading = offset.normalized().cross(Vector3.UP)
			_dummy.dodge()
	elif state != EnemyBrain.DEAD:
		var wanted := GAPS[0] if state == EnemyBrain.IDLE else GAPS[_attacks % GAPS.size()]
		# It backs off only from an enemy that rests, or a slow one would never catch it.
		var retreat := 0.8 if state == EnemyBrain.LOAFING else 0.0
		_dummy.heading = offset.normalized() * clampf(gap - wanted, -retreat, 0.6)
