extends RefCounted
## The table that is being edited, and the project's enemies. Every rule is in the native class.

## The table has changed, and with it [member overview].
signal changed
signal failed(why: String)
## For the room's dialog, as its `ask` and `ask_name` take them.
signal question_raised(title: String, text: String, answers: Dictionary)
signal name_wanted(title: String, text: String, suggested: String, then: Callable)

const Library := preload("library.gd")
const StatsFiles := preload("stats_files.gd")

var table_path: String = ProjectSettings.get_setting_with_override("enemy_attacks/table_path")
var bosses_path: String = ProjectSettings.get_setting_with_override("enemy_attacks/bosses_path")
## Whichever of those two is being edited.
var path := table_path
var native := EnemyAttacksInternalRoom.new()
var library := Library.new()
## The rooms, the problems and the state of the history. Empty until a table is open.
var overview := {}

var _gestures := 0
## Whether stats' files have been written since the library read them.
var _has_written_stats := false


## Whether a path of the table is `outer`, or lies inside that.
static func lies_in(inner: String, outer: String) -> bool:
	return inner.begins_with(outer) and inner.substr(outer.length(), 1) in ["", ".", "["]


## Reads the file, dropping any edits. Returns why it could not, or "".
func open() -> String:
	var fault := _open(path)
	refresh()
	return fault


## Reads the stats, and chooses the file to begin with: `given` if that is not empty.
func start_on(given: String) -> void:
	library.read_stats(native)
	if given and EnemyAttacksInternalRoom.boss_ids(given):
		bosses_path = given
	elif given:
		table_path = given
	var has_only_bosses := bosses_path != "" and not FileAccess.file_exists(table_path)
	path = given if given else bosses_path if has_only_bosses else table_path


## Goes over to the other table, dropping any edits. False if that cannot be read.
func turn_to(other: String) -> bool:
	var fault := _open(other)
	if fault:
		failed.emit(fault)
		return false
	path = other
	refresh()
	return true


## Opens the attack table again, after an enemy's files have been written.
func take_in_files() -> void:
	_has_written_stats = true
	turn_to(table_path)


## Writes the table if `with_table`, and the edited stats. Returns why it could not, or "".
func save(with_table := true) -> String:
	var changes := native.unsaved_stats()
	var fault := native.save() if with_table else ""
	for change: Dictionary in changes:
		fault = fault if fault else StatsFiles.write(library, change)
		if fault.is_empty():
			native.note_stats_saved(change.id)
			_has_written_stats = true
	# Undo cannot bring a file back or take one away, so the history ends with such a save.
	var moves_a_file := func(it: Dictionary) -> bool: return it.is_new or it.is_removed
	if fault.is_empty() and with_table and changes.any(moves_a_file):
		return open()
	refresh()
	return fault


## The stats of each enemy, by its id.
func enemies() -> Dictionary:
	var all := {}
	for room: Dictionary in overview.get("rooms", []):
		for stats: Dictionary in room.enemies:
			all[stats.id] = stats
	return all


## The table that an enemy fights by. As in the game, the boss table comes first.
func path_of(enemy: String) -> String:
	if enemy in boss_ids():
		return bosses_path
	return table_path if FileAccess.file_exists(table_path) else path


func boss_ids() -> PackedStringArray:
	return EnemyAttacksInternalRoom.boss_ids(bosses_path) if bosses_path else PackedStringArray()


func is_of_bosses() -> bool:
	return overview.get("is_of_bosses", false)


func is_open() -> bool:
	return not overview.is_empty()


func is_unsaved() -> bool:
	return overview.get("is_unsaved", false)


func is_dragging() -> bool:
	return overview.get("is_dragging", false)


## Until this is called, a drag's edits are known only of the enemies in the arena.
func end_drag() -> void:
	conclude(native.end_drag())


## A number for the edits of one drag, which are undone together.
func new_gesture() -> int:
	_gestures += 1
	return _gestures


## Sets the value at a path of the table. Null removes it.
func edit(enemy: String, at: String, value: Variant, gesture := 0) -> void:
	edit_json(enemy, at, JSON.stringify(value, "", false).trim_suffix(".0"), gesture)


func edit_json(enemy: String, at: String, json: String, gesture := 0) -> void:
	conclude(native.edit(enemy, at, json, gesture))


## Sets several numbers, by their paths, as one edit.
func edit_numbers(enemy: String, numbers: Dictionary, gesture := 0) -> void:
	conclude(native.edit_numbers(enemy, numbers, gesture))


## Adds a copy of the attack at `row`, or for -1 a plain one.
func add_attack(enemy: String, row: int) -> void:
	conclude(native.add_attack(enemy, row))


## Undoes or redoes.
func travel(is_back: bool) -> void:
	native.travel(is_back)
	refresh()


## The validator's findings at a path of the table, and inside it.
func problems_at(at: String) -> Array:
	var is_inside := func(problem: Dictionary) -> bool: return lies_in(problem.path, at)
	return overview.get("problems", []).filter(is_inside)


func problems_of(enemy: String) -> Array:
	return overview.problems.filter(func(it: Dictionary) -> bool: return it.enemy == enemy)


func refresh() -> void:
	var latest := native.overview()
	overview = overview.merged(latest, true) if latest.has("is_dragging") else latest
	library.originals = overview.get("originals", {})
	changed.emit()


## Follows an edit of the native class, which has returned `fault`. True if it was made.
func conclude(fault: String) -> bool:
	refresh()
	if fault:
		failed.emit("Nothing was changed: %s." % fault)
	return fault.is_empty()


func _open(file: String) -> String:
	if _has_written_stats:
		library.read_stats(native)
	_has_written_stats = false
	return native.open(file)
