extends "res://tests/harness/probe.gd"
## The base of the enemy room's probes. It works the room as a person does: by mouse and keys.

const ROOM := "res://addons/enemy_attacks/room/enemy_room.tscn"
const SETTINGS := ["table_path", "room/stats_folder", "room/models_folder"]

var room: Control
var table_path := ""
## Every line that the room has logged.
var lines := []
var arena: Node3D:
	get:
		return room.workshop.arena


## Opens the room on a scratch file with this content. Null leaves the file missing.
func open_room(table, stats_folder := "res://data/enemies", models_folder := "res://models"):
	table_path = scratch_folder.path_join("table.json")
	DirAccess.remove_absolute(table_path)
	if table != null:
		write_file("table.json", table)
	var values := [table_path, stats_folder, models_folder]
	for index in SETTINGS.size():
		ProjectSettings.set_setting("enemy_attacks/" + SETTINGS[index], values[index])
	room = add(load(ROOM).instantiate())
	arena.reported.connect(func(line, _color): lines.append(line))
	await settle()


## Opens the room on a copy of the bestiary, and picks an enemy in the index.
func open_bestiary(enemy: String):
	await open_room(bestiary())
	await press(enemy)


## Opens the room on a table of one enemy, which has no stats and no model.
func open_one(entry: Dictionary):
	await open_room({"enemies": {"one": entry}}, "", "")
	await press("one")


func bestiary() -> String:
	return FileAccess.get_file_as_string("res://data/enemy_attacks.json")


func saved() -> String:
	return FileAccess.get_file_as_string(table_path)


func settle():
	for _frame in 3:
		await get_tree().process_frame


## The visible control of this name. Each further name is looked for inside the one before.
func find(names: String) -> Control:
	var found: Node = room
	for part in names.split("/"):
		var all := found.find_children(part, "Control", true, false)
		all = all.filter(func(it): return it.is_visible_in_tree())
		if all.is_empty():
			return null
		found = all[0]
	return found


## Scrolls a control into view and clicks its middle.
func press(names: String):
	var control := find(names)
	if not check(control != null, "%s is on the screen" % names):
		return
	await bring_into_view(control)
	await drag(control, [control.size / 2])


func bring_into_view(control: Control):
	var parent := control.get_parent()
	while parent and not parent is ScrollContainer:
		parent = parent.get_parent()
	if parent:
		parent.ensure_control_visible(control)
		await settle()


## Presses at the first of these points of a control, and lets go at the last.
func drag(control: Control, points: Array):
	var to_window := control.get_viewport().get_final_transform() * control.get_global_transform()
	for index in points.size():
		var motion := InputEventMouseMotion.new()
		motion.button_mask = MOUSE_BUTTON_MASK_LEFT if index else 0
		motion.position = to_window * points[index]
		_send(motion)
		if index == 0:
			_click(motion.position, true)
		await get_tree().process_frame
	_click(to_window * points[-1], false)
	await settle()


func hold(keycode: Key, is_down: bool, unicode := 0):
	var key := InputEventKey.new()
	key.keycode = keycode & KEY_CODE_MASK
	key.physical_keycode = key.keycode
	key.command_or_control_autoremap = keycode & KEY_MASK_CMD_OR_CTRL != 0
	key.shift_pressed = keycode & KEY_MASK_SHIFT != 0
	key.unicode = unicode
	key.pressed = is_down
	_send(key)


func tap(keycode: Key):
	hold(keycode, true)
	hold(keycode, false)
	await settle()


## Replaces a field's text, and presses Enter.
func enter(field: String, text: String):
	await press(field + "/Entry")
	await tap(KEY_A | KEY_MASK_CMD_OR_CTRL)
	await tap(KEY_BACKSPACE)
	for letter in text:
		hold(KEY_UNKNOWN, true, letter.unicode_at(0))
		hold(KEY_UNKNOWN, false)
	await tap(KEY_ENTER)


## Opens a menu, and picks the item that starts with `text` by the arrow keys.
func pick(names: String, text: String):
	if not check(find(names) != null, "%s is on the screen" % names):
		return
	var menu: PopupMenu = find(names).get_popup()
	await press(names)
	for _item in menu.item_count + 1:
		var focused := menu.get_focused_item()
		if focused >= 0 and menu.get_item_text(focused).begins_with(text):
			await tap(KEY_ENTER)
			return
		await tap(KEY_DOWN)
	check(false, "%s offers %s" % [names, text])


## Waits for a line of the log that holds `part`, and returns it.
func logged(part: String, limit := 20.0) -> String:
	lines.clear()
	await until(func(): return lines.any(func(line): return part in line), limit, part)
	return "".join(lines.filter(func(line): return part in line).slice(0, 1))


## Plays a lane by its button, and returns the tick on which the log says that it hit.
func tick_of_hit(lane: int) -> int:
	await press("Lane%d/Play" % lane)
	return (await logged("hits for")).get_slice("on tick ", 1).get_slice(",", 0).to_int()


## Checks that every control lies inside the window, and beside its neighbours.
func check_layout(what: String):
	var screen := room.get_viewport_rect().grow(0.5)
	for control: Control in room.find_children("", "Control", true, false):
		if not control.is_visible_in_tree() or control.get_window() != room.get_window():
			continue
		var place := control.get_global_rect()
		var parent := control.get_parent() as Control
		var bounds := parent.get_global_rect().grow(0.5) if parent else screen
		if parent is ScrollContainer:
			bounds = bounds.grow_individual(0, 1e6, 0, 1e6)
		var is_drawn_by_parent: bool = parent is Range or parent is LineEdit or control is ScrollBar
		if not is_drawn_by_parent and not bounds.encloses(place):
			check(false, "%s: %s is cut off" % [what, room.get_path_to(control)])
	check(screen.encloses(room.get_global_rect()), what + " fits the window")


func _click(at: Vector2, is_down: bool):
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.button_mask = MOUSE_BUTTON_MASK_LEFT if is_down else 0
	click.position = at
	click.pressed = is_down
	_send(click)


func _send(event: InputEvent):
	if event is InputEventMouse:
		event.global_position = event.position
	Input.parse_input_event(event)
	Input.flush_buffered_events()
