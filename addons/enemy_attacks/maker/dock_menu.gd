@tool
extends Node
## Adds "Make Enemy" to the menu of a model, a scene or a SpriteFrames in the FileSystem dock.

const Form := preload("form.gd")

var _menu := Menu.new()


class Menu:
	extends EditorContextMenuPlugin

	signal chosen(paths: PackedStringArray)

	const TYPES: Array[String] = ["PackedScene", "SpriteFrames"]

	func _popup_menu(paths: PackedStringArray) -> void:
		var files := EditorInterface.get_resource_filesystem()
		if paths.size() == 1 and files.get_file_type(paths[0]) in TYPES:
			var icon: Texture2D = load("res://addons/enemy_attacks/icons/enemy_brain.svg")
			add_context_menu_item("Make Enemy...", chosen.emit, icon)


func _enter_tree() -> void:
	_menu.chosen.connect(_ask)
	get_parent().add_context_menu_plugin(EditorContextMenuPlugin.CONTEXT_SLOT_FILESYSTEM, _menu)


func _exit_tree() -> void:
	_menu.chosen.disconnect(_ask)
	get_parent().remove_context_menu_plugin(_menu)


func _ask(paths: PackedStringArray) -> void:
	var dialog := AcceptDialog.new()
	var form := Form.new(EditorInterface.get_editor_scale())
	dialog.title = "Make Enemy from " + paths[0].get_file()
	dialog.get_ok_button().hide()
	dialog.add_child(form)
	dialog.canceled.connect(dialog.queue_free)
	form.cancelled.connect(dialog.queue_free)
	form.made.connect(_on_made.bind(dialog))
	EditorInterface.get_base_control().add_child(dialog)
	form.open(paths[0])
	dialog.popup_centered()


func _on_made(_id: String, files: Array, dialog: Window) -> void:
	dialog.hide()
	dialog.queue_free()
	var known := EditorInterface.get_resource_filesystem()
	for file: String in files.filter(ResourceLoader.has_cached):
		ResourceLoader.load(file, "", ResourceLoader.CACHE_MODE_REPLACE)
	known.scan()
	await known.filesystem_changed
	if files[0] in EditorInterface.get_open_scenes():
		EditorInterface.reload_scene_from_path(files[0])
	EditorInterface.open_scene_from_path(files[0])
	EditorInterface.select_file(files[0])
