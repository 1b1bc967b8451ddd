extends CharacterBody2D
## The officer, written the usual way: the same states, speeds and timings as an EnemyBrain2D, with
## a RayCast2D for the ledge and `move_and_slide()`. It is handed its target.

signal attack_started

enum State { PATROL, ALERT, CHASE, ATTACK }

const TILE := 32.0
const GRAVITY := 30 * TILE
const PATROL_SPEED := 1.5 * TILE
const CHASE_SPEED := 2.5 * TILE
const REACH := 1.75 * TILE
const TOES := 0.35 * TILE
const ALERT := 0.3
const COOLDOWN := 1.0

var target: Node2D
var sight := Vector2(6, 2) * TILE
var hears := false

var _state := State.PATROL
var _facing := 1.0
var _timer := 0.0
var _cooldown := 0.0
var _has_hit := false
var _ledge := RayCast2D.new()

@onready var _sprite: AnimatedSprite2D = $Sprite


func _ready() -> void:
	_ledge.position = Vector2(TOES, -TILE / 2)
	_ledge.target_position = Vector2(0, TILE)
	add_child(_ledge)


func _physics_process(delta: float) -> void:
	var offset := target.global_position - global_position
	var ahead := absf(offset.x) if hears else offset.x * _facing
	var senses := ahead >= 0 and ahead <= sight.x and absf(offset.y) <= sight.y / 2
	var speed := 0.0
	_timer -= delta
	_cooldown -= delta
	match _state:
		State.PATROL:
			if senses:
				_state = State.ALERT
				_timer = ALERT
			elif is_on_floor() and (is_on_wall() or not _ledge.is_colliding()):
				_face(-_facing)
			speed = PATROL_SPEED
		State.ALERT:
			if _timer <= 0:
				_state = State.CHASE
		State.CHASE:
			speed = _chase(offset.x, senses)
		State.ATTACK:
			_attack(offset.x)
	if _state != State.ATTACK:
		_sprite.play(&"walk" if speed > 0 else &"idle")
	velocity = Vector2(speed * _facing, velocity.y + GRAVITY * delta)
	move_and_slide()


func _chase(offset: float, senses: bool) -> float:
	_face(1.0 if offset > 0 else -1.0)
	if not senses:
		_state = State.PATROL
	elif absf(offset) > REACH:
		return CHASE_SPEED if _ledge.is_colliding() else 0.0
	elif _cooldown <= 0:
		_state = State.ATTACK
		_cooldown = COOLDOWN
		_has_hit = false
		_sprite.play(&"attack")
		attack_started.emit()
	return 0.0


func _attack(offset: float) -> void:
	var is_open := _sprite.frame >= 3 and _sprite.frame <= 5 and not _has_hit
	if is_open and offset * _facing >= 0 and absf(offset) <= REACH:
		_has_hit = true
		target.call(&"take_damage", 10)
	if not _sprite.is_playing():
		_state = State.CHASE


func _face(way: float) -> void:
	if way != _facing:
		_facing = way
		_sprite.flip_h = way < 0
		_ledge.position.x = TOES * way
