extends CharacterBody2D
## A target with two weapons that need no aim: a ring of fire, and lightning for the nearest
## spitter.

signal fell

const FULL_HEALTH := 100.0
const HEALING := 3.0
const SPEED := 75.0
## Pixels from the middle of the field.
const FARTHEST := 600.0
const DODGE_SECONDS := 0.25
const DODGE_EVERY := 0.8
const RING_EVERY := 0.9
const RING_RADIUS := 72.0
const BOLT_EVERY := 1.5
const BOLT_RANGE := 150.0
const FLASH_SECONDS := 0.3

## The imps, then the spitters.
var hordes: Array[EnemyHorde2D] = []
var health := FULL_HEALTH
var hits_taken := 0
var steer := Vector2.ZERO
var is_played := false

var _since_dodge := INF
var _since_ring := 0.0
var _since_bolt := 0.0
var _struck_at := Vector2.ZERO

@onready var _sprite: AnimatedSprite2D = $Sprite


func _physics_process(delta: float) -> void:
	_since_dodge += delta
	_since_ring += delta
	_since_bolt += delta
	if is_played:
		steer = Input.get_vector("move_left", "move_right", "move_up", "move_down")
		if Input.is_action_just_pressed("dodge"):
			dodge()
	velocity = steer * SPEED * (2.5 if is_invincible() else 1.0)
	move_and_slide()
	position = position.limit_length(FARTHEST)
	health = minf(health + HEALING * delta, FULL_HEALTH)
	_sprite.play("walk" if steer else "idle")
	_sprite.flip_h = steer.x < 0
	_sprite.modulate = _sprite.modulate.lerp(Color.WHITE, 0.1)
	_use_weapons()
	queue_redraw()


func _draw() -> void:
	var ring := minf(_since_ring / FLASH_SECONDS, 1.0)
	draw_circle(Vector2.ZERO, RING_RADIUS, Color(1, 0.6, 0.2, 0.4 * (1 - ring)))
	draw_circle(Vector2.ZERO, RING_RADIUS, Color(1, 0.8, 0.3, 1 - 0.7 * ring), false, 2)
	if _since_bolt < FLASH_SECONDS and _struck_at:
		draw_line(Vector2(0, -10), to_local(_struck_at), Color.LIGHT_CYAN, 2)


func dodge() -> void:
	if _since_dodge >= DODGE_EVERY:
		_since_dodge = 0.0


func is_invincible() -> bool:
	return _since_dodge < DODGE_SECONDS


func take_damage(amount: int) -> void:
	hits_taken += 1
	health -= amount
	_sprite.modulate = Color.RED
	if health <= 0:
		fell.emit()


func _use_weapons() -> void:
	if _since_ring >= RING_EVERY:
		_since_ring = 0.0
		for horde in hordes:
			horde.hit_circle(global_position, RING_RADIUS, 10, 120)
	var id := hordes[1].find_nearest(global_position) if _since_bolt >= BOLT_EVERY else -1
	if id >= 0 and hordes[1].get_member_position(id).distance_to(global_position) < BOLT_RANGE:
		_since_bolt = 0.0
		_struck_at = hordes[1].get_member_position(id)
		hordes[1].hit_member(id, 30)
