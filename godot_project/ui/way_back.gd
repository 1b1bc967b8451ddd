extends Node
## Stays beside another scene of the demo, and returns to the arena when the menu key is pressed.


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("menu"):
		get_tree().paused = false
		get_tree().change_scene_to_file("res://main.tscn")
		queue_free()
