extends Node3D
## A level whose hero inflicts each status in turn.

const EnemyBase := preload("enemy_base.gd")
const STATUSES: Array[String] = ["freeze", "poison", "slow", "stun"]

var _strikes := 0


func _on_hero_struck(enemy: EnemyBase, knockback: Vector3) -> void:
	enemy.take_damage(12, knockback)
	enemy.apply_status_effect(STATUSES[_strikes % STATUSES.size()], 2.0)
	_strikes += 1
