extends Node
## Ends the room's process if the project has never been imported.
##
## The room's other scripts then cannot load, and Godot would wait for ever on an empty scene. So
## this one names none of the addon's classes.

const ADVICE := (
	"The enemy room cannot start, since this project has not been imported with Enemy Attacks in it."
	+ " Open it in the editor once, or run Godot on it with --headless --import."
)


func _ready() -> void:
	if get_parent().has_method("open_enemy") or get_tree().current_scene != get_parent():
		return
	printerr(ADVICE)
	if DisplayServer.get_name() == "headless":
		get_tree().quit(2)
		return
	var notice := AcceptDialog.new()
	notice.dialog_text = ADVICE
	notice.dialog_autowrap = true
	notice.confirmed.connect(get_tree().quit.bind(2))
	notice.canceled.connect(get_tree().quit.bind(2))
	add_child(notice)
	notice.popup_centered(Vector2i(480, 0))
