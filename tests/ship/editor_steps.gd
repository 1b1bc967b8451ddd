extends SceneTree
## Follows docs/quick-start.md in the real editor, by mouse and keys. It runs as the editor's main
## loop, and prints FAIL for whatever does not hold.
##
## Its arguments are the model's path, and perhaps a folder for the page's pictures.

const PLAYGROUND := "res://addons/enemy_attacks/example/playground.tscn"
const WINDOW := Vector2i(1440, 860)

var _pictures := ""


func _initialize():
	var arguments := OS.get_cmdline_user_args()
	_pictures = arguments[1] if arguments.size() > 1 else ""
	await _wait(1)
	root.mode = Window.MODE_WINDOWED
	root.size = WINDOW
	var files := EditorInterface.get_resource_filesystem()
	await _until(
		func(): return not files.is_scanning() and files.get_file_type(arguments[0]), "import"
	)
	print("The editor is ready")
	var id := arguments[0].get_file().get_basename().to_snake_case()
	var scene := "res://enemies/%s.tscn" % id

	await _choose_in_dock(arguments[0], "Make Enemy...", "menu")
	await _until(_form, "the form")
	for picker in _form().find_children("", "OptionButton", true, false):
		var note := _form().find_child(picker.name + " note", true, false)
		print(
			"%s: %s%s" % [picker.name, picker.text, " | " + note.text if note and note.text else ""]
		)
	await _photograph("form", _form().get_window())
	await _click(_form().find_child("Make", true, false))
	await _until(
		func(): return _edited() and _edited().scene_file_path == scene, "the enemy's scene"
	)

	await _choose_in_dock(PLAYGROUND, "New Inherited Scene")
	await _until(func(): return _edited().has_node("Player"), "the playground")
	await _choose_in_dock(scene, "Instantiate")
	await _until(func(): return _edited().find_child("EnemyBrain", true, false), "the instance")
	EditorInterface.save_scene_as("res://level.tscn", false)
	await _photograph("level")
	print("The quick start has been followed")
	quit()


func _edited() -> Node:
	return EditorInterface.get_edited_scene_root()


func _form() -> Control:
	return EditorInterface.get_base_control().find_child("EnemyForm", true, false)


## Right-clicks a file in the FileSystem dock, and picks an item of its menu.
func _choose_in_dock(path: String, text: String, picture := ""):
	var dock := EditorInterface.get_file_system_dock()
	dock.navigate_to_path(path)
	await _wait(0.5)
	var tree: Tree = dock.find_children("", "Tree", true, false).filter(_is_shown)[0]
	var item := tree.get_item_area_rect(tree.get_selected())
	await _click(tree, item.position + item.size * Vector2(0.8, 0.5), MOUSE_BUTTON_RIGHT)
	var menus := dock.find_children("", "PopupMenu", true, false).filter(
		func(it): return it.visible
	)
	var items: Array = range(menus[0].item_count).map(menus[0].get_item_text) if menus else []
	await _until(func(): return text in items, "%s in the menu %s" % [text, items], 0)
	menus[0].set_focused_item(items.find(text))
	if picture:
		await _photograph(picture, menus[0], Rect2i(dock.get_global_rect()))
	for is_down in [true, false]:
		var key := InputEventKey.new()
		key.keycode = KEY_ENTER
		key.pressed = is_down
		Input.parse_input_event(key)
	await _wait(0.5)


func _is_shown(control: Control) -> bool:
	return control.is_visible_in_tree()


func _click(control: Control, at := control.size / 2, button := MOUSE_BUTTON_LEFT):
	var corner := (
		Vector2.ZERO if control.get_window() == root else Vector2(control.get_window().position)
	)
	var motion := InputEventMouseMotion.new()
	motion.position = corner + control.get_global_transform() * at
	Input.parse_input_event(motion)
	# A menu opens where the real pointer is.
	root.warp_mouse(motion.position)
	for is_down in [true, false]:
		var click := InputEventMouseButton.new()
		click.position = motion.position
		click.button_index = button
		click.pressed = is_down
		Input.parse_input_event(click)
	await _wait(0.5)


## The whole editor, or one of its windows and what lies `beside` that.
func _photograph(picture: String, window: Window = null, beside := Rect2i()):
	if _pictures.is_empty():
		return
	await _wait(1.5)
	RenderingServer.force_draw()
	var image := root.get_texture().get_image()
	if window:
		var area := Rect2i(window.position, window.size).grow_individual(6, 32, 6, 6)
		image = image.get_region(
			(area.merge(beside) if beside else area).intersection(Rect2i(Vector2i.ZERO, root.size))
		)
	if image.save_webp(_pictures.path_join(picture + ".webp"), true, 0.9) != OK:
		print("FAIL the picture ", picture)


func _until(holds: Callable, what: String, seconds := 60.0):
	for _try in seconds * 5 + 1:
		if holds.call():
			await _wait(0.3)
			return
		await _wait(0.2)
	print("FAIL there is no sign of ", what)
	quit(1)
	await _wait(60)


func _wait(seconds: float):
	await create_timer(seconds).timeout
	await process_frame
	await process_frame
