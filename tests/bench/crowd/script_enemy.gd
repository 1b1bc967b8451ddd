extends CharacterBody3D
## The default enemy, written the usual way: the same states, speeds and timings as an EnemyBrain
## with no table. It is handed its target, and reuses one ray query.

signal attack_started

enum State { IDLE, CHASING, TELEGRAPH, STRIKE, LOAFING }

const GRAVITY := 20.0
const SPEED := 3.0
const DETECTION := 60.0
const REACH := 2.0
const HALF_ANGLE := PI / 4
const TELEGRAPH := 0.7
const TURN_RATE := 12.0
const PROBE_ANGLES: Array[float] = [0.0, 0.6, -0.6]

var target: Node3D
var player: AnimationPlayer

var _state := State.IDLE
var _timer := 0.0
var _strike_length := 0.8
var _has_hit := false
var _heading := Vector3.BACK
var _side := 1.0
var _ray := PhysicsRayQueryParameters3D.new()
var _rng := RandomNumberGenerator.new()


func _ready() -> void:
	_ray.collision_mask = 1
	_rng.seed = get_index()
	if player:
		_strike_length = player.get_animation(&"atk").length


func _physics_process(delta: float) -> void:
	var offset := target.global_position - global_position
	offset.y = 0
	var distance := offset.length()
	var toward := offset / maxf(distance, 0.001)
	var walk := Vector3.ZERO
	_timer -= delta
	match _state:
		State.IDLE:
			if distance <= DETECTION:
				_state = State.CHASING
		State.CHASING:
			var runs := distance <= 2 * REACH
			walk = toward * SPEED * (1.5 if runs else 0.5)
			_play(&"run" if runs else &"wlk")
			if distance <= REACH:
				_enter(State.TELEGRAPH, TELEGRAPH, &"wat")
				attack_started.emit()
		State.TELEGRAPH:
			_turn(toward, delta)
			if _timer <= 0:
				_enter(State.STRIKE, _strike_length, &"atk")
				_heading = toward
				_has_hit = false
		State.STRIKE:
			_strike(toward, distance)
		State.LOAFING:
			_heading = _heading.rotated(Vector3.UP, _side * 0.8 * delta)
			walk = _heading * SPEED * 0.5
			if _timer <= 0:
				_state = State.CHASING
	_move(walk, delta)


func _strike(toward: Vector3, distance: float) -> void:
	var progress := 1 - _timer / _strike_length
	var is_open := progress >= 0.35 and progress <= 0.6 and not _has_hit
	if is_open and distance <= REACH + 0.5 and toward.angle_to(_heading) <= HALF_ANGLE:
		_has_hit = true
		target.call(&"take_damage", 10)
	if _timer <= 0:
		_enter(State.LOAFING, _rng.randf_range(2.5, 4), &"wlk")
		_side = 1.0 if _rng.randf() < 0.5 else -1.0
		_heading = toward.rotated(Vector3.UP, _side * PI / 2)


func _move(walk: Vector3, delta: float) -> void:
	if walk != Vector3.ZERO:
		_turn(walk, delta)
		if not _has_floor_ahead(walk.normalized()):
			walk = Vector3.ZERO
	velocity = Vector3(walk.x, 0.0 if is_on_floor() else velocity.y - GRAVITY * delta, walk.z)
	move_and_slide()


func _has_floor_ahead(heading: Vector3) -> bool:
	var space := get_world_3d().direct_space_state
	for angle in PROBE_ANGLES:
		var ahead := global_position + heading.rotated(Vector3.UP, angle) * 0.6
		_ray.from = ahead + Vector3.UP
		_ray.to = ahead + Vector3.DOWN
		if space.intersect_ray(_ray).is_empty():
			return false
	return true


func _turn(heading: Vector3, delta: float) -> void:
	rotation.y = rotate_toward(rotation.y, atan2(heading.x, heading.z), TURN_RATE * delta)


func _enter(state: State, seconds: float, clip: StringName) -> void:
	_state = state
	_timer = seconds
	_play(clip)


func _play(clip: StringName) -> void:
	if player and player.current_animation != clip:
		player.play(clip)
