extends "res://player/player.gd"
## The arena's player, with a shield. It blocks while `wants_shield` is set, and parries a blow that
## lands just after the shield has gone up. An EnemyBrain learns which from `answer_hit()`.

const PARRY_SECONDS := 0.2
## A shield that has been down for less than this only blocks, so tapping it is no defence.
const SHIELD_REST := 0.25
const SHIELD_HALF_ANGLE := deg_to_rad(80)
const SHIELD_PACE := 0.35
## The sword's arc is flat, so it is told not to cut this many metres up or down.
const SWORD_HEIGHT := 1.2

var wants_shield := false
var collision_height := 1.7

var _is_shielded := false
var _parry_left := 0.0
var _rest_left := 0.0


func _physics_process(delta: float) -> void:
	var was_shielded := _is_shielded
	_is_shielded = wants_shield and is_free()
	_parry_left -= delta
	if _is_shielded and not was_shielded and _rest_left <= 0:
		_parry_left = PARRY_SECONDS
	_rest_left = SHIELD_REST if _is_shielded else _rest_left - delta
	super(delta)


func answer_hit(hit: Dictionary) -> String:
	if not _is_shielded or basis.z.angle_to(-hit.direction) > SHIELD_HALF_ANGLE:
		return "hit"
	if _parry_left > 0 and hit.melee and hit.parryable:
		_animation.play("parry")
		return "parried"
	if not hit.blockable:
		return "hit"
	_shove = hit.knockback * 0.7
	return "blocked"


## Raising the shield cuts the end of a strike short, as a roll does.
func hold_shield(is_held: bool) -> void:
	wants_shield = is_held
	if is_held and _action == Action.STRIKE and _elapsed >= SWORD_WINDOW.y:
		_action = Action.FREE


## Whom the shield turns to: the nearest enemy that is attacking it, or else the nearest.
func threat() -> Node3D:
	return _nearest(
		func(enemy: Node3D) -> bool:
			var brain: EnemyBrain = enemy.get_node("EnemyBrain")
			return brain.get_target() == self and brain.get_state() == EnemyBrain.ATTACKING
	)


func is_level_with(enemy: Node3D) -> bool:
	return absf(enemy.global_position.y - global_position.y) < SWORD_HEIGHT


## The nearest enemy that `is_preferred`, or else the nearest. Null if none is left.
func _nearest(is_preferred: Callable) -> Node3D:
	var enemies := get_tree().get_nodes_in_group("enemies")
	var preferred := enemies.filter(is_preferred)
	var nearest: Node3D
	var least := INF
	for enemy: Node3D in preferred if preferred else enemies:
		if global_position.distance_to(enemy.global_position) < least:
			least = global_position.distance_to(enemy.global_position)
			nearest = enemy
	return nearest


func _aim() -> void:
	var enemy := _nearest(is_level_with)
	if enemy and global_position.distance_to(enemy.global_position) < sword.reach + 1.5:
		_face(enemy.global_position - global_position)


func _walk() -> Vector3:
	if _animation.current_animation == "parry" and not steer:
		return Vector3.ZERO
	if not _is_shielded:
		return super()
	_animation.play("block", 0.05)
	var enemy := threat()
	if enemy:
		_face(enemy.global_position - global_position, 0.5)
	return steer * SPEED * SHIELD_PACE


func _on_sword_hit(enemy: Node3D) -> void:
	if is_level_with(enemy):
		var brain: EnemyBrain = enemy.get_node("EnemyBrain")
		brain.take_hit(SWORD_DAMAGE, basis.z * SWORD_KNOCKBACK, _details(enemy))


func _details(_enemy: Node3D) -> Dictionary:
	return {"source": self}
