extends CharacterBody2D
## The default enemy, written the usual way: the same states, speeds and timings as an
## EnemyBrainTopDown with no table. It is handed its target, and draws no telegraph.

signal attack_started

enum State { IDLE, CHASING, TELEGRAPH, STRIKE, LOAFING }

const METRE := 32.0
const SPEED := 3.0 * METRE
const DETECTION := 60.0 * METRE
const REACH := 2.0 * METRE
const HALF_ANGLE := PI / 4
const TELEGRAPH := 0.7
const STRIKE := 0.8
## By state.
const CLIPS: Array[String] = ["idle", "run", "ready", "attack", "walk"]
const WAYS: Array[String] = ["right", "down", "left", "up"]

var target: Node2D
var sprite: AnimatedSprite2D

var _state := State.IDLE
var _timer := 0.0
var _has_hit := false
var _heading := Vector2.DOWN
var _side := 1.0
var _shown := -1
var _rng := RandomNumberGenerator.new()


func _ready() -> void:
	_rng.seed = get_index()


func _physics_process(delta: float) -> void:
	var offset := target.global_position - global_position
	var distance := offset.length()
	var toward := offset / maxf(distance, 0.001)
	velocity = Vector2.ZERO
	_timer -= delta
	match _state:
		State.IDLE:
			if distance <= DETECTION:
				_state = State.CHASING
		State.CHASING:
			_heading = toward
			velocity = toward * SPEED * (1.5 if distance <= 2 * REACH else 0.5)
			if distance <= REACH:
				_enter(State.TELEGRAPH, TELEGRAPH)
				attack_started.emit()
		State.TELEGRAPH:
			_heading = toward
			if _timer <= 0:
				_enter(State.STRIKE, STRIKE)
				_has_hit = false
		State.STRIKE:
			_strike(toward, distance)
		State.LOAFING:
			_heading = _heading.rotated(_side * 0.8 * delta)
			velocity = _heading * SPEED * 0.5
			if _timer <= 0:
				_state = State.CHASING
	move_and_slide()
	if sprite:
		_show()


func _strike(toward: Vector2, distance: float) -> void:
	var progress := 1 - _timer / STRIKE
	var is_open := progress >= 0.35 and progress <= 0.6 and not _has_hit
	if is_open and distance <= REACH + METRE / 2 and absf(toward.angle_to(_heading)) <= HALF_ANGLE:
		_has_hit = true
		target.call(&"take_damage", 10, Vector2.ZERO, false)
	if _timer <= 0:
		_enter(State.LOAFING, _rng.randf_range(2.5, 4))
		_side = 1.0 if _rng.randf() < 0.5 else -1.0
		_heading = toward.rotated(_side * PI / 2)


func _enter(state: State, seconds: float) -> void:
	_state = state
	_timer = seconds


func _show() -> void:
	var way := posmod(roundi(_heading.angle() / (PI / 2)), 4)
	if _shown != _state * 4 + way:
		_shown = _state * 4 + way
		sprite.play(CLIPS[_state] + "_" + WAYS[way])
