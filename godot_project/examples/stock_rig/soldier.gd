extends CharacterBody3D
## Ties a health component and a sound to the brain. The swordsman and the archer both use it.

const Health := preload("../shared/health.gd")

@onready var brain: EnemyBrain = $EnemyBrain
@onready var health: Health = $Health
@onready var weapon_sound: AudioStreamPlayer3D = $WeaponSound


func _ready() -> void:
	health.hurt.connect(brain.stagger)
	health.emptied.connect(brain.kill)
	brain.window_opened.connect(weapon_sound.play.unbind(1))
	brain.died.connect(remove_from_group.bind("enemies"))
	brain.death_finished.connect(queue_free)
