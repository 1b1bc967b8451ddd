extends Node
## Quick save and quick load for its parent, which has `capture()` and `resume()`.

signal reported(line: String)

## Where each scene's file is.
static var folder := "user://"


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("quick_save"):
		save_game()
	elif event.is_action_pressed("quick_load"):
		load_game()


func save_game() -> void:
	var file := FileAccess.open(_path(), FileAccess.WRITE)
	var is_saved := file and file.store_var(get_parent().call("capture"))
	reported.emit("Saved" if is_saved else "%s cannot be written" % _path())


func load_game() -> void:
	var file := FileAccess.open(_path(), FileAccess.READ)
	var saved: Variant = file.get_var() if file else null
	if saved is Dictionary:
		get_parent().call("resume", saved)
	else:
		reported.emit("There is no save to load: F5 makes one")


func _path() -> String:
	return folder.path_join(get_parent().scene_file_path.get_file().get_basename() + ".save")
