extends CharacterBody3D
## The knight. The keyboard or the autopilot sets `steer` and calls `dodge()` and `strike()`.
##
## An EnemyBrain finds it by the group `player`, and uses `take_damage`, `is_invincible`,
## `apply_status_effect`, `collision_radius` and `is_alive`. All five are optional.

signal health_changed(fraction: float)
signal fell

enum Action { FREE, STRIKE, DODGE, HURT, KNOCKDOWN, DEATH, FROZEN }

const Effects := preload("res://effects/effects.gd")
const Enemy := preload("res://enemy/enemy.gd")
const MAX_HEALTH := 150.0
const SPEED := 5.5
const DODGE_SPEED := 9.0
const GRAVITY := 20.0
## Metres a second that a shove loses each second.
const FRICTION := 22.0
const INVINCIBLE_SECONDS := 0.2
const SWORD_DAMAGE := 20
const SWORD_KNOCKBACK := 3.0
## The seconds into a strike between which the sword cuts.
const SWORD_WINDOW := Vector2(0.12, 0.24)
const POISON_PER_SECOND := 2.0
const SECONDS_DEAD := 3.0
const ENEMY_LAYER := 3
const SAVED: Array[String] = [
	"position",
	"rotation",
	"velocity",
	"is_alive",
	"health",
	"_action",
	"_elapsed",
	"_duration",
	"_shove",
	"_poison_left",
	"_is_cutting",
]

## Where to go, on the ground. Its length is 1 at most.
var steer := Vector3.ZERO
var collision_radius := 0.45
var is_alive := true
var health := MAX_HEALTH:
	set(value):
		health = clampf(value, 0, MAX_HEALTH)
		health_changed.emit(health / MAX_HEALTH)

var _action := Action.FREE
var _elapsed := 0.0
var _duration := 0.0
var _shove := Vector3.ZERO
var _poison_left := 0.0
var _is_cutting := false

@onready var sword: ArcHitArea = $Sword
@onready var _model: Node3D = $Model
@onready var _animation: AnimationPlayer = $Model/AnimationPlayer


func _ready() -> void:
	sword.hit.connect(_on_sword_hit)


func _physics_process(delta: float) -> void:
	_elapsed += delta
	if _action != Action.FREE and _elapsed >= _duration:
		if not is_alive:
			restore()
		_action = Action.FREE
	if _poison_left > 0:
		_poison_left -= delta
		_lose_health(POISON_PER_SECOND * delta)
	_swing_sword()
	_move(delta)


func take_damage(amount: int, knockback: Vector3, knockdown: bool) -> void:
	_shove = knockback
	_begin(Action.KNOCKDOWN if knockdown else Action.HURT)
	_suffer(amount)


func is_invincible() -> bool:
	return _action == Action.DODGE and _elapsed < INVINCIBLE_SECONDS


func apply_status_effect(status: String, duration: float) -> void:
	if not is_alive:
		return
	if status == "poison":
		_poison_left = duration
		Effects.flash(_model, Effects.GREEN, duration)
	elif status == "freeze":
		_action = Action.FROZEN
		_elapsed = 0
		_duration = duration
		_animation.pause()
		Effects.flash(_model, Effects.BLUE, duration)


## Rolls the way it is steered. A roll may cut a strike short.
func dodge() -> void:
	if _action not in [Action.FREE, Action.STRIKE]:
		return
	if steer:
		_face(steer)
	_begin(Action.DODGE)
	Effects.flash(_model, Color.WHITE, INVINCIBLE_SECONDS)


## Swings at the nearest enemy in reach, or else straight ahead.
func strike() -> void:
	if _action != Action.FREE:
		return
	_aim()
	_begin(Action.STRIKE)


## Steers it along the navigation mesh.
func steer_to(goal: Vector3) -> void:
	var map := get_world_3d().navigation_map
	var path := NavigationServer3D.map_get_path(map, global_position, goal, true).slice(1)
	path.append(goal)
	for corner in path:
		var way := (corner - global_position).slide(Vector3.UP)
		if way.length() > 0.3:
			steer = way.normalized()
			return


func is_free() -> bool:
	return _action == Action.FREE


## Metres along the ground to the enemy's skin.
func gap_to(enemy: Enemy) -> float:
	var offset := enemy.global_position - global_position
	return offset.slide(Vector3.UP).length() - enemy.collision_radius


## Back on its feet, with full health.
func restore() -> void:
	is_alive = true
	health = MAX_HEALTH
	_poison_left = 0
	_action = Action.FREE


## A fight's save holds no player, so the game keeps this beside it.
func capture() -> Dictionary:
	var saved := {"clip": _animation.assigned_animation}
	for property in SAVED:
		saved[property] = get(property)
	return saved


func resume(saved: Dictionary) -> void:
	for property in SAVED:
		set(property, saved[property])
	sword.close()
	if saved.clip:
		_animation.play(saved.clip)
		_animation.seek(_elapsed, true)


func _aim() -> void:
	var nearest := INF
	for enemy: Enemy in get_tree().get_nodes_in_group("enemies"):
		var gap := gap_to(enemy)
		if enemy.is_alive and gap < minf(nearest, sword.reach + 1):
			nearest = gap
			_face(enemy.global_position - global_position)


## Each action plays the clip of its own name, and lasts as long.
func _begin(action: Action) -> void:
	var clip: String = Action.find_key(action).to_lower()
	_action = action
	_elapsed = 0
	_duration = SECONDS_DEAD if action == Action.DEATH else _animation.get_animation(clip).length
	_animation.stop(true)
	_animation.play(clip)


func _suffer(amount: int) -> void:
	Effects.flash(_model, Effects.RED)
	Effects.sparks(_model, Effects.RED)
	Effects.shout(_model, str(amount), Effects.RED)
	_lose_health(amount)


func _lose_health(amount: float) -> void:
	health -= amount
	if health == 0 and is_alive:
		is_alive = false
		_poison_left = 0
		_begin(Action.DEATH)
		fell.emit()


func _move(delta: float) -> void:
	var pace := _shove
	_shove = _shove.move_toward(Vector3.ZERO, FRICTION * delta)
	if _action == Action.DODGE:
		pace = basis.z * DODGE_SPEED * (1 - 0.5 * _elapsed / _duration)
	elif _action == Action.FREE:
		pace += _walk()
	set_collision_mask_value(ENEMY_LAYER, _action != Action.DODGE)
	velocity = Vector3(pace.x, velocity.y - GRAVITY * delta, pace.z)
	move_and_slide()


## Poses it for going the way it is steered, and returns that velocity.
func _walk() -> Vector3:
	_animation.play("run" if steer else "idle", 0.1)
	if steer:
		_face(steer, 0.3)
	return steer * SPEED


func _face(direction: Vector3, weight := 1.0) -> void:
	rotation.y = lerp_angle(rotation.y, atan2(direction.x, direction.z), weight)


func _swing_sword() -> void:
	var cuts := (
		_action == Action.STRIKE and SWORD_WINDOW.x <= _elapsed and _elapsed < SWORD_WINDOW.y
	)
	if cuts and not _is_cutting:
		sword.open()
	elif _is_cutting and not cuts:
		sword.close()
	_is_cutting = cuts


func _on_sword_hit(enemy: Node3D) -> void:
	(enemy as Enemy).brain.take_hit(SWORD_DAMAGE, basis.z * SWORD_KNOCKBACK)
