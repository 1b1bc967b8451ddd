extends "res://duel/duel.gd"
## The boss fight, which runs as the duel does. All that the boss does is in table.json.

const BossCues := preload("cues.gd")
const BossFeedback := preload("feedback.gd")

@onready var boss: EnemyBrain = $Fighters/Forgemaster/EnemyBrain


func _ready() -> void:
	super()
	(feedback as BossFeedback).follow_boss(boss)
	# The boss has the bar on the screen, and its wreck stays.
	boss.get_node("../Plate").free()
	boss.death_finished.disconnect(boss.get_parent().queue_free)


func capture() -> Dictionary:
	var saved := super()
	saved.living.append(boss.get_parent().name)
	return saved


func _load(saved: Dictionary) -> void:
	super(saved)
	(boss.get_node("../Cues") as BossCues).catch_up(boss)
	if not _is_alive(boss.get_parent()):
		_on_died(boss.get_parent())
