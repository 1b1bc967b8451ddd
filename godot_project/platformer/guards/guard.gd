extends CharacterBody2D
## The game's own side of a guard: the brain does the rest.


func _ready() -> void:
	var brain: EnemyBrain2D = $EnemyBrain2D
	brain.died.connect(remove_from_group.bind("guards"))
	brain.death_finished.connect(_fade_away)


func _fade_away() -> void:
	var fade := create_tween()
	fade.tween_property(self, "modulate:a", 0.0, 0.6)
	fade.tween_callback(queue_free)
