extends Node3D
## One enemy and one player on a floor of their own, and the score of their fight.

const Build := preload("res://tests/harness/build.gd")
const SIDE := 100.0
const DISTANCE := 3.0

var id: String
var brain: Node
## Attack id -> the damage of each of its hits.
var damages := {}

var _player: Node
var _start := Engine.get_physics_frames()
var _first_hit := INF
var _started := 0
var _ended := 0


func _init(enemy_id: String, stats: Dictionary, clips: Dictionary) -> void:
	id = enemy_id
	add_child(Build.ground(SIDE))
	_player = Build.target(Vector3(0, 0, DISTANCE))
	_player.add_to_group("player_of_" + id)
	add_child(_player)
	brain = Build.enemy(Vector3.ZERO, stats.merged({"id": id}, true), clips)
	brain.target_group = "player_of_" + id
	brain.attack_started.connect(func(_attack): _started += 1)
	brain.attack_finished.connect(func(_attack): _ended += 1)
	brain.attack_cancelled.connect(func(_attack): _ended += 1)
	brain.hit_landed.connect(_on_hit_landed)
	add_child(brain.get_parent())


func is_attacking() -> bool:
	return _started != _ended


func faults(time_limit: float) -> Array:
	var found := []
	if _first_hit > time_limit or _player.hits.is_empty():
		found.append("no hit in %d s" % time_limit)
	if is_attacking():
		found.append("%d attacks started and %d ended" % [_started, _ended])
	if brain.get_max_health() != brain.enemy_data.hp_base:
		found.append("health %d is not its hp_base" % brain.get_max_health())
	for attack in EnemyAttackRegistry.get_attacks(id):
		var exact: float = brain.enemy_data.attack_base * attack.damage_mult
		if damages.get(attack.id, []).any(func(damage): return absf(damage - exact) > 0.501):
			found.append("%s dealt %s, not %.1f" % [attack.id, damages[attack.id], exact])
	return found


## The attacks whose damage here is not what it was in `other`, another duel's `damages`.
func attacks_that_differ(other: Dictionary) -> Array:
	return damages.keys().filter(
		func(key): return key in other and other[key][0] != damages[key][0]
	)


func summary() -> String:
	var archetype = EnemyAttackRegistry.get_archetype(id)
	var dealt := damages.keys().map(func(attack): return "%s %d" % [attack, damages[attack][0]])
	var columns := [id, archetype, _first_hit, _started, _player.hits.size(), ", ".join(dealt)]
	return "%-18s %-14s first hit %5.2f s, %2d attacks, %2d hits: %s" % columns


func _on_hit_landed(_target: Node, hit: Dictionary) -> void:
	_first_hit = minf(_first_hit, (Engine.get_physics_frames() - _start) / 60.0)
	damages.get_or_add(hit.attack_id, []).append(hit.damage)
