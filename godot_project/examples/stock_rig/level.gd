extends Node3D
## A level in which all damage goes to health components.

const Health := preload("../shared/health.gd")

@onready var director: EnemyDirector = $EnemyDirector
@onready var thud: AudioStreamPlayer = $Thud


func _ready() -> void:
	director.hit_handler = _deliver


func _deliver(_brain: EnemyBrain, target: Node3D, hit: Dictionary) -> bool:
	var health: Health = target.get_node("Health")
	health.lose(hit.damage, hit.knockback)
	thud.play()
	return true


func _on_hero_struck(enemy: Node3D, knockback: Vector3) -> void:
	var health: Health = enemy.get_node("Health")
	health.lose(10, knockback)
