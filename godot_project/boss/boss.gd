extends "res://duel/duel.gd"
## The boss fight, which runs as the duel does. All that the boss does is in table.json.

const BossFeedback := preload("feedback.gd")

@onready var boss: EnemyBrain = $Fighters/Forgemaster/EnemyBrain


func _ready() -> void:
	super()
	(feedback as BossFeedback).follow_boss(boss)
	# The boss has the bar on the screen, and its wreck stays.
	boss.get_node("../Plate").free()
	boss.death_finished.disconnect(boss.get_parent().queue_free)
