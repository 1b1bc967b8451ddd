extends SceneTree
## Loads each script and scene of the project, so that Godot logs whatever is wrong with them.

const SKIPPED: PackedStringArray = ["res://tests", "res://docs"]


func _initialize() -> void:
	var count := _load_folder("res://")
	print("%d scripts and scenes loaded" % count)
	quit(0 if count > 0 else 1)


func _load_folder(folder: String) -> int:
	var count := 0
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() in ["gd", "tscn"]:
			load(folder.path_join(file))
			count += 1
	for child: String in DirAccess.get_directories_at(folder):
		if not child.begins_with(".") and folder.path_join(child) not in SKIPPED:
			count += _load_folder(folder.path_join(child))
	return count
