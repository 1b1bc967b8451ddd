extends SceneTree
## What one step of a drag in the enemy room costs, on a table and on one ten times its size.
##
## Its argument is a table's file. Without one it takes the bestiary, three times over.

const ROOM := "res://addons/enemy_attacks/room/enemy_room.tscn"
const STEPS := 60
## The sizes take turns, so that a busy moment of the machine does not fall on one of them.
const ROUNDS := 3
const MOST_RATIO := 1.25

var _folder := DirAccess.create_temp("drag")


func _initialize() -> void:
	_run()


func _run() -> void:
	await process_frame
	var given := OS.get_cmdline_user_args()
	var text := FileAccess.get_file_as_string(
		given[0] if given else "res://data/enemy_attacks.json"
	)
	var copies := 1 if given else 3
	var results := {}
	for _round in ROUNDS:
		for size in [copies, copies * 10]:
			var times: Dictionary = await _measure(JSON.parse_string(text), size)
			for part in times:
				results.get_or_add(size, {}).get_or_add(part, []).append_array(times[part])
	print("enemies   ms a step   to grab   to let go   a typed edit")
	var count: int = JSON.parse_string(text).enemies.size()
	for size in results:
		var medians := ["step", "grab", "release", "typed"].map(
			func(it): return _median(results[size][it])
		)
		print("%7d %11.2f %9.1f %11.1f %14.1f" % ([count * size] + medians))
	var ratio := _median(results[copies * 10].step) / _median(results[copies].step)
	print(
		"A step on the large table costs %.2f times as much; the aim is %.2f" % [ratio, MOST_RATIO]
	)
	quit(0 if ratio <= MOST_RATIO else 1)


## Each time is from an edit to the end of the frame that shows it and fights by it.
func _measure(table: Dictionary, copies: int) -> Dictionary:
	var ids: Array = table.enemies.keys()
	for copy in range(1, copies):
		for id in ids:
			table.enemies["%s_%d" % [id, copy]] = table.enemies[id]
	var path := _folder.get_current_dir().path_join("table.json")
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_string(JSON.stringify(table, "  ", false))
	file.close()
	ProjectSettings.set_setting("enemy_attacks/table_path", path)
	ProjectSettings.set_setting("enemy_attacks/room/stats_folder", "")
	var room: Control = load(ROOM).instantiate()
	root.add_child(room)
	room.open_enemy(ids[0])
	await _frame()
	var at: String = room.workshop.sheet.lanes[0].path + ".windup_frac"
	var times := {"step": [], "grab": [], "release": [], "typed": []}
	var gesture: int = room.session.new_gesture()
	_hold_mouse(true)
	for step in STEPS + 1:
		var value := 0.1 + 0.002 * step
		var move: Callable = room.session.edit_numbers.bind(ids[0], {at: value}, gesture)
		times["step" if step else "grab"].append(await _time(move))
		if EnemyAttackRegistry.get_attacks(ids[0])[0].windup_frac != value:
			push_error("step %d is not in play" % step)
	times.release.append(await _time(_hold_mouse.bind(false)))
	times.typed.append(await _time(room.session.edit.bind(ids[0], at, 0.05)))
	room.free()
	return times


func _time(act: Callable) -> float:
	var start := Time.get_ticks_usec()
	act.call()
	await _frame()
	return (Time.get_ticks_usec() - start) / 1000.0


func _frame() -> void:
	await process_frame
	await physics_frame


func _hold_mouse(is_down: bool) -> void:
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.button_mask = MOUSE_BUTTON_MASK_LEFT if is_down else 0
	click.position = -Vector2.ONE
	click.pressed = is_down
	Input.parse_input_event(click)
	Input.flush_buffered_events()


func _median(times: Array) -> float:
	times.sort()
	return times[times.size() >> 1]
