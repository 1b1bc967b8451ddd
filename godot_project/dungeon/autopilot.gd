extends Node
## Leads the knight by what a person could see or learn: the table, the sprites and the shots in the
## air. It blocks the blows that it can, rolls through the rest, and keeps out of pools.

const Knight := preload("knight.gd")
const METRE := Knight.METRE
## The seconds before a blow at which it raises its shield, rolls, and starts no more swings.
const SHIELD_LEAD := 0.3
const ROLL_LEAD := 0.1
const CAUTION := 0.55
## How far from an enemy's rim a blow may reach it, and how far it keeps from a pool's.
const DANGER := 4.0 * METRE
const MARGIN := 0.8 * METRE
## Seconds from one swing to the next, so that it is free to answer.
const PAUSE := 0.6

@export var knight: Knight
@export var director: EnemyDirector

var _pause_left := 0.0


func _physics_process(delta: float) -> void:
	knight.steer = Vector2.ZERO
	knight.wants_shield = false
	_pause_left -= delta
	var foe := knight.nearest_enemy()
	if foe == null:
		return
	var soonest := INF
	for enemy: Node2D in get_tree().get_nodes_in_group("enemies"):
		soonest = minf(soonest, _answer_blow(enemy))
	var shots := director.get_shots()
	for shot in shots:
		soonest = minf(soonest, _answer_shot(shot))
	if soonest > CAUTION:
		_engage(foe)
	for shot in shots:
		_avoid_pool(shot)


## Returns the seconds until the enemy's next blow.
func _answer_blow(enemy: Node2D) -> float:
	var brain: EnemyBrainTopDown = enemy.get_node("Brain")
	if brain.get_phase() in ["", "telegraph"] or knight.gap_to(enemy) > DANGER:
		return INF
	var sprite: AnimatedSprite2D = enemy.get_node("Sprite")
	var count := sprite.sprite_frames.get_frame_count(sprite.animation)
	var length := count / sprite.sprite_frames.get_animation_speed(sprite.animation)
	for attack: Dictionary in EnemyAttackRegistry.get_attacks(brain.enemy_data.id):
		for event: Dictionary in (
			attack.get("events", []) if attack.id == brain.get_attack_id() else []
		):
			if not event.get("hit") or event.until * count < sprite.frame:
				continue
			var seconds: float = (
				(event.at - (sprite.frame + 0.5) / count) * length / attack.animation_speed
			)
			if attack.blockable and enemy == knight.nearest_enemy():
				knight.wants_shield = seconds < SHIELD_LEAD
			elif seconds < ROLL_LEAD:
				_roll((knight.global_position - enemy.global_position).rotated(PI / 2.5))
			return seconds
	return INF


## Returns the seconds until a bolt or a shockwave arrives.
func _answer_shot(shot: Dictionary) -> float:
	var offset: Vector2 = knight.global_position - shot.position
	var velocity: Vector2 = shot.velocity
	var seconds := INF
	if shot.shape == "bolt" and offset.dot(velocity) > 0:
		if absf(offset.cross(velocity.normalized())) < shot.radius + 0.6 * METRE:
			seconds = (offset.length() - shot.radius - METRE / 2) / velocity.length()
	elif shot.shape == "shockwave" and offset.length() > shot.radius:
		seconds = (offset.length() - shot.radius - METRE) / (7 * METRE)
	elif shot.shape == "beam" and shot.armed:
		var nearest := Geometry2D.get_closest_point_to_segment(
			knight.global_position, shot.position, shot.end
		)
		offset = knight.global_position - nearest
		seconds = 0.0 if offset.length() < 1.2 * METRE else INF
	if seconds < ROLL_LEAD:
		_roll(velocity.orthogonal() if shot.shape == "bolt" else -offset)
	return seconds


func _avoid_pool(shot: Dictionary) -> void:
	var away: Vector2 = knight.global_position - shot.position
	if shot.shape != "pool" or away.length() > shot.radius + 1.4 * MARGIN:
		return
	var outward := away.normalized() if away else Vector2.DOWN
	if away.length() < shot.radius + MARGIN:
		knight.steer = outward
	elif knight.steer.dot(outward) < 0:
		knight.steer = knight.steer.slide(outward).normalized()


func _roll(way: Vector2) -> void:
	knight.steer = way.normalized()
	knight.dodge()


func _engage(foe: Node2D) -> void:
	if knight.gap_to(foe) > 0.9 * Knight.SWORD_REACH:
		var map := knight.get_world_2d().navigation_map
		var path := NavigationServer2D.map_get_path(
			map, knight.global_position, foe.global_position, true
		)
		for corner in path.slice(1):
			if not knight.steer and corner.distance_to(knight.global_position) > 0.2 * METRE:
				knight.steer = knight.global_position.direction_to(corner)
	elif _pause_left <= 0 and knight.is_free():
		_pause_left = PAUSE
		knight.strike()
