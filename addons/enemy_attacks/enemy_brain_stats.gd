@icon("icons/enemy_brain_stats.svg")
class_name EnemyBrainStats
extends Resource
## The stats of one kind of enemy, for [member EnemyBrain.enemy_data].
##
## A game that already has a stats resource does not need this one: the brain reads these
## fields, by name, from any [Resource].

## The enemy's entry in the attack table. An id that the table lacks gets one basic swing.
@export var id: String = ""
## The rig's name. It picks the behaviour of a [code]unique[/code] enemy, and marks a pack's leader.
@export var model_id: String = ""
## The model whose clips it plays, if its own model has none.
@export var animation_model_id: String = ""
## Health at the start.
@export_range(1, 1000, 1, "or_greater") var hp_base: int = 100
## Damage of a hit, before the attack's [code]damage_mult[/code].
@export_range(0, 100, 1, "or_greater") var attack_base: int = 10
## The speed that walking, running and charging are multiples of.
@export_range(0.0, 20.0, 0.01, "or_greater", "suffix:m/s") var move_speed: float = 3.0
## The range of the basic swing. The enemy starts to run at a multiple of it.
@export_range(0.0, 20.0, 0.01, "or_greater", "suffix:m") var attack_range: float = 2.0
## The enemy starts to chase a target that comes this near.
@export_range(0.0, 50.0, 0.01, "or_greater", "suffix:m") var detection_range: float = 15.0
## The least time from the start of one strike to the next attack.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:s") var attack_cooldown: float = 1.5
## The room that the enemy keeps from its target and from other enemies.
@export_range(0.0, 5.0, 0.01, "or_greater", "suffix:m") var collision_radius: float = 0.5
