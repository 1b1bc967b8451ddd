extends CharacterBody2D
## The knight, seen from above. The keys or the autopilot set `steer` and `wants_shield`, and call
## `dodge()` and `strike()`.
##
## An EnemyBrainTopDown finds it by the group `player`, and uses `take_damage`, `is_invincible`,
## `answer_hit`, `set_held` and `is_alive`. All five are optional.

signal health_changed(fraction: float)
signal fell

const METRE := 24.0
const MAX_HEALTH := 250.0
const SPEED := 5.5 * METRE
const DODGE_SPEED := 9.0 * METRE
const FRICTION := 22.0 * METRE
const INVINCIBLE_SECONDS := 0.3
const PARRY_SECONDS := 0.2
## A shield that has been down for less than this only blocks, so tapping it is no defence.
const SHIELD_REST := 0.25
const SHIELD_PACE := 0.35
const SWORD_DAMAGE := 30
const SWORD_REACH := 1.3 * METRE
const SWORD_KNOCKBACK := 3.0 * METRE
## The seconds into a strike at which the sword cuts.
const SWORD_MOMENT := 0.15
const HALF_ANGLE := deg_to_rad(75)
## From up to down. Those to the left are these flipped.
const DIRECTIONS: Array[String] = ["up", "up_right", "right", "down_right", "down"]

## Where to go. Its length is 1 at most.
var steer := Vector2.ZERO
var wants_shield := false
var is_alive := true
var health := MAX_HEALTH:
	set(value):
		health = clampf(value, 0, MAX_HEALTH)
		health_changed.emit(health / MAX_HEALTH)

## The clip that it is showing, and for how long it has.
var _clip := "idle"
var _elapsed := 0.0
var _facing := Vector2.RIGHT
var _shove := Vector2.ZERO
var _since_shield := INF
var _can_parry := false

@onready var _sprite: AnimatedSprite2D = $Sprite


func _physics_process(delta: float) -> void:
	_elapsed += delta
	if _clip == "strike" and _elapsed >= SWORD_MOMENT and _elapsed - delta < SWORD_MOMENT:
		_cut()
	if is_free() or _clip not in ["death", "held"] and _elapsed >= _length():
		_follow_controls()
	_since_shield = 0.0 if _clip == "block" else _since_shield + delta
	var paces := {"run": steer * SPEED, "block": steer * SPEED * SHIELD_PACE}
	velocity = (
		_shove + (_facing * DODGE_SPEED if _clip == "dodge" else paces.get(_clip, Vector2.ZERO))
	)
	_shove = _shove.move_toward(Vector2.ZERO, FRICTION * delta)
	move_and_slide()
	_show()


func take_damage(amount: int, knockback: Vector2, knockdown: bool) -> void:
	_shove = knockback
	health -= amount
	if health <= 0:
		is_alive = false
		_begin("death")
		fell.emit()
	elif _clip != "held":
		_begin("knockdown" if knockdown else "hurt")


func is_invincible() -> bool:
	return _clip == "dodge" and _elapsed < INVINCIBLE_SECONDS


func answer_hit(hit: Dictionary) -> String:
	if _clip != "block" or absf(_facing.angle_to(-hit.direction)) > HALF_ANGLE:
		return "hit"
	if _can_parry and _elapsed < PARRY_SECONDS and hit.melee and hit.parryable:
		return "parried"
	return "blocked" if hit.blockable else "hit"


func set_held(holder: Node2D) -> void:
	if is_alive:
		_begin("held" if holder else "idle")


func is_free() -> bool:
	return _clip in ["idle", "run", "block"]


## Rolls the way it is steered. A roll may cut a strike short.
func dodge() -> void:
	if is_free() or _clip == "strike":
		_facing = steer.normalized() if steer else _facing
		_begin("dodge")


## Swings at the nearest enemy in reach, or else straight ahead.
func strike() -> void:
	if is_free():
		_face_nearest(SWORD_REACH + METRE)
		_begin("strike")


## Null if none is left.
func nearest_enemy() -> Node2D:
	var nearest: Node2D
	for enemy: Node2D in get_tree().get_nodes_in_group("enemies"):
		if nearest == null or gap_to(enemy) < gap_to(nearest):
			nearest = enemy
	return nearest


## Pixels from its middle to the rim of an enemy.
func gap_to(enemy: Node2D) -> float:
	return global_position.distance_to(enemy.global_position) - enemy.get_node("Shape").shape.radius


func _follow_controls() -> void:
	var clip := "block" if wants_shield else "run" if steer else "idle"
	if clip != _clip:
		_can_parry = _since_shield >= SHIELD_REST
		_begin(clip)
	if wants_shield:
		_face_nearest(INF)
	elif steer:
		_facing = steer.normalized()


func _face_nearest(within: float) -> void:
	var enemy := nearest_enemy()
	if enemy and gap_to(enemy) < within:
		_facing = global_position.direction_to(enemy.global_position)


func _cut() -> void:
	for enemy: Node2D in get_tree().get_nodes_in_group("enemies"):
		var way := enemy.global_position - global_position
		if gap_to(enemy) <= SWORD_REACH and absf(_facing.angle_to(way)) <= HALF_ANGLE:
			var brain: EnemyBrainTopDown = enemy.get_node("Brain")
			brain.take_hit(SWORD_DAMAGE, _facing * SWORD_KNOCKBACK, {"source": self})


func _begin(clip: String) -> void:
	_clip = clip
	_elapsed = 0


func _length() -> float:
	var frames := _sprite.sprite_frames
	return frames.get_frame_count(_clip + "_down") / frames.get_animation_speed(_clip + "_down")


func _show() -> void:
	var share := _elapsed / _length()
	share = fmod(share, 1) if is_free() or _clip == "held" else minf(share, 0.999)
	_sprite.animation = (
		_clip + "_" + DIRECTIONS[roundi(absf(_facing.angle_to(Vector2.UP)) / (PI / 4))]
	)
	_sprite.frame = int(share * _sprite.sprite_frames.get_frame_count(_sprite.animation))
	_sprite.flip_h = _facing.x < -0.38
