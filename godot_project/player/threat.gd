extends RefCounted
## The autopilot's guess at when one strike will reach the player. It goes only by what a person
## could see or learn: the attack's row in the table, the clips, and where everyone stands.

const Enemy := preload("res://enemy/enemy.gd")
const LOB_SECONDS := 0.9
const BOLT_SPEED := 19.0
## Metres added to a reach, for the player's own width.
const MARGIN := 0.7
## How far a charge or a lunge comes while a dodge begins, in metres.
const RUSH := 0.7

var enemy: Enemy
var attack: Dictionary
## Where the enemy stood, and the way that it faced, when the strike began.
var origin: Transform3D
## Seconds since then.
var age := 0.0
## The age at which the window opens.
var opens := 0.0

var _window_seconds := 0.0
var _aimed_at := Vector3.ZERO


func _init(striker: Enemy) -> void:
	enemy = striker
	attack = enemy.current_attack()
	origin = enemy.global_transform
	for token: String in attack.windup_clips:
		opens += _seconds_of(token)
	opens += _seconds_of(attack.clip) * attack.windup_frac
	_window_seconds = _seconds_of(attack.clip) * (attack.damage_end_frac - attack.windup_frac)


func advance(delta: float, player_position: Vector3) -> void:
	age += delta
	if age <= opens:
		_aimed_at = player_position


## Seconds until it reaches `point`: INF if it will miss, and below 0 once it has passed.
func seconds_until(point: Vector3) -> float:
	var reach: float = attack.hit_reach + MARGIN
	var local := (point * origin).slide(Vector3.UP)
	var will_hit := local.length() < reach
	var due := opens
	match attack.kind:
		"projectile":
			var speed: float = BOLT_SPEED if attack.get("tech") else attack.projectile_speed
			will_hit = will_hit and local.z > 0 and absf(local.x) < 2 * MARGIN
			due += (local.z - MARGIN) / speed
		"lob", "leap":
			will_hit = point.distance_to(_aimed_at) < reach
			due += LOB_SECONDS if attack.kind == "lob" else _window_seconds
		"charge", "lunge":
			will_hit = _is_rushing_at(point, reach)
			due = age
	return due - age if will_hit else INF


func _is_rushing_at(point: Vector3, reach: float) -> bool:
	if not is_instance_valid(enemy) or enemy.brain.get_phase() != "active":
		return false
	var local := point * enemy.global_transform
	return local.z > 0 and local.length() < reach + RUSH


func _seconds_of(token: String) -> float:
	var rig: AnimationPlayer = enemy.find_child("AnimationPlayer", true, false)
	var clip := EnemyAttackRegistry.resolve_clip(rig.get_animation_list(), token)
	return rig.get_animation(clip).length if clip else 0.0
