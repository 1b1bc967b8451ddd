extends Node3D
## The floor, light and camera of an example. It starts the example over when the enemies are gone.

@export_multiline var caption := ""


func _ready() -> void:
	($Caption as Label).text = caption
	($Timer as Timer).timeout.connect(_start_over_if_won)


## An example may have loaded a table of its own, which the rest of the demo has no use for.
func _exit_tree() -> void:
	EnemyAttackRegistry.load_table(ProjectSettings.get_setting("enemy_attacks/table_path"))


func _start_over_if_won() -> void:
	if get_tree().has_group("enemies") or get_tree().current_scene != owner:
		return
	if DisplayServer.get_name() == "headless":
		print("The hero has won.")
		# Game time has run far ahead of the audio thread, which reports what it still holds as a leak.
		owner.propagate_call("stop")
		OS.delay_msec(250)
		await get_tree().process_frame
		get_tree().quit()
	else:
		get_tree().reload_current_scene()
