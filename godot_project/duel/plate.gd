extends "res://ui/nameplate.gd"
## A fighter's name, health and poise, over the body that is its parent.

const FRIEND := Color("73cc59")

var _most_poise := 0.0

@onready var _brain: EnemyBrain = $"../EnemyBrain"


func _ready() -> void:
	name = "Plate"
	title = _brain.enemy_data.id.capitalize()
	health_color = FRIEND if _brain.faction == "player" else HEALTH
	height = ($"../CollisionShape3D".shape as CapsuleShape3D).height
	_brain.died.connect(queue_free)


func _process(delta: float) -> void:
	health = float(_brain.get_health()) / _brain.get_max_health()
	_most_poise = maxf(_most_poise, _brain.get_poise())
	if _most_poise > 0:
		# A break refills the poise at once, which would look like a recovery.
		var is_broken := _brain.get_damage_taken_multiplier() > 1
		poise = 0.0 if is_broken else _brain.get_poise() / _most_poise
	super(delta)
