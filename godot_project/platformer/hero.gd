extends CharacterBody2D
## The player. Guards need only its group, `take_damage` and `is_invincible`.

signal health_changed(health: int)
signal fell

const MAX_HEALTH := 100
const RUN_SPEED := 150.0
const DODGE_SPEED := 300.0
const JUMP_SPEED := 440.0
const GRAVITY := 960.0
const DODGE_SECONDS := 0.2
const DODGE_COOLDOWN := 0.6
const STRIKE_DAMAGE := 10
const STRIKE_KNOCKBACK := Vector2(160, -120)
const STRIKE_FRAMES: Array[int] = [3, 4, 5]
const STRIKE_PACE := 2.5

## Where the controls point: -1 is left and 1 is right.
var run := 0.0
var facing := 1.0
var health := MAX_HEALTH:
	set(value):
		health = clampi(value, 0, MAX_HEALTH)
		health_changed.emit(health)
var is_alive: bool:
	get:
		return health > 0

var _since_dodge := INF

@onready var _sprite: AnimatedSprite2D = $Sprite
@onready var _blade: Area2D = $Blade


func _physics_process(delta: float) -> void:
	_since_dodge += delta
	velocity.y += GRAVITY * delta
	if is_invincible():
		velocity.x = facing * DODGE_SPEED
	elif is_busy():
		velocity.x = move_toward(velocity.x, 0, GRAVITY * delta)
	else:
		_turn()
		velocity.x = run * RUN_SPEED
		_sprite.play("jump" if not is_on_floor() else "walk" if run else "idle")
	move_and_slide()
	if _sprite.animation == &"attack" and _sprite.frame in STRIKE_FRAMES:
		# A guard's i-frames keep one swing from hurting it twice.
		for guard in _blade.get_overlapping_bodies():
			var brain: EnemyBrain2D = guard.get_node("EnemyBrain2D")
			brain.take_hit(STRIKE_DAMAGE, STRIKE_KNOCKBACK * Vector2(facing, 1))


func jump() -> void:
	if is_on_floor() and not is_busy():
		velocity.y = -JUMP_SPEED


func dodge() -> void:
	if is_alive and _since_dodge >= DODGE_COOLDOWN:
		_since_dodge = 0.0
		_turn()
		_sprite.play("dodge")


func strike() -> void:
	if not is_busy():
		_turn()
		_sprite.play("attack", STRIKE_PACE)


func is_busy() -> bool:
	var is_acting := _sprite.animation in [&"attack", &"hurt"] and _sprite.is_playing()
	return is_acting or is_invincible() or not is_alive


func is_invincible() -> bool:
	return _since_dodge < DODGE_SECONDS


func take_damage(amount: int, knockback: Vector2) -> void:
	health -= amount
	velocity.x = knockback.x
	_sprite.play("hurt" if is_alive else "death")
	if not is_alive:
		fell.emit()


func _turn() -> void:
	if run:
		facing = signf(run)
	_sprite.flip_h = facing < 0
	_blade.position.x = absf(_blade.position.x) * facing
