extends RefCounted
## Writes the room's edits to the files that hold an enemy's stats.

const Library := preload("library.gd")
const Maker := preload("../maker/maker.gd")
const SceneFolder := preload("../boss_parts/scene_folder.gd")
const Source := preload("../maker/source.gd")


## The files that are this enemy's alone: its scene, and its stats unless those lie in a level.
static func own_files(library: Library, id: String) -> Array:
	var data := library.stats_of(id) if id not in library.originals else null
	var scene := library.scene_of(id) if data else ""
	return (
		([scene] if scene else [])
		+ ([data.resource_path] if data and not data.is_built_in() else [])
	)


## The project's other scenes and resources that need any of these files.
static func users_of(files: Array) -> Array[String]:
	var needs_one := func(path: String) -> bool:
		var needed := Array(ResourceLoader.get_dependencies(path))
		return needed.any(func(it: String) -> bool: return it.split("::")[-1] in files)
	var all := SceneFolder.files_in("res://", ["tscn", "scn", "tres", "res"])
	return all.filter(func(path: String) -> bool: return path not in files and needs_one.call(path))


## Writes one of the native class's `unsaved_stats`. Returns why it could not, or "".
static func write(library: Library, change: Dictionary) -> String:
	if change.is_new:
		return _create(library, change.stats)
	if change.is_removed:
		for path: String in own_files(library, change.id).filter(FileAccess.file_exists):
			if OS.move_to_trash(ProjectSettings.globalize_path(path)) != OK:
				return "%s cannot be moved to the trash" % path
		return ""
	var data := library.stats_of(change.id)
	var fault := EnemyAttacksInternalRoom.write_numbers(data.resource_path, change.values)
	for key: String in {} if fault else change.values:
		data.set(key, change.values[key])
	return fault


static func _create(library: Library, stats: Dictionary) -> String:
	var original := library.scene_of(stats.id)
	var paths := [Maker.stats_path(stats.id)] + ([Maker.scene_path(stats.id)] if original else [])
	for path: String in paths:
		if path.is_relative_path():
			return "%s has no folder: choose one in Project Settings > Enemy Attacks > Room" % path
		if FileAccess.file_exists(path):
			return "%s is there already, and was left alone" % path
	var data := library.enemy_data(stats).duplicate()
	var fault := _save(data, paths[0])
	if fault or original.is_empty():
		return fault
	data.take_over_path(paths[0])
	fault = _save(_scene_with(original, data), paths[1])
	if fault:
		DirAccess.remove_absolute(paths[0])
	return fault


## A copy of an enemy's scene that has other stats.
static func _scene_with(path: String, data: Resource) -> PackedScene:
	# With the editor's state, what the scene's instances leave unchanged is not written out.
	var can_edit := OS.has_feature("editor")
	var state := (
		PackedScene.GEN_EDIT_STATE_MAIN if can_edit else PackedScene.GEN_EDIT_STATE_DISABLED
	)
	var body: Node = load(path).instantiate(state)
	body.name = Source.node_name(str(data.get("id")))
	for node: Node in [body] + body.get_children():
		if node.get("enemy_data") != null:
			node.set("enemy_data", data)
	var copy := PackedScene.new()
	copy.pack(body)
	body.free()
	return copy


static func _save(resource: Resource, path: String) -> String:
	var error := DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	error = error if error else ResourceSaver.save(resource, path)
	return "%s cannot be written: %s" % [path, error_string(error).to_lower()] if error else ""
