extends RefCounted
## The table that is being edited, and the project's enemies. Every rule is in the native class.

## The table has changed, and with it [member overview].
signal changed
signal failed(why: String)

const Library := preload("library.gd")

var path: String = ProjectSettings.get_setting_with_override("enemy_attacks/table_path")
var native := EnemyAttacksInternalRoom.new()
var library := Library.new(native)
## The rooms, the problems and the state of the history. Empty until a table is open.
var overview := {}

var _gestures := 0


## Whether a path of the table is `outer`, or lies inside that.
static func lies_in(inner: String, outer: String) -> bool:
	return inner.begins_with(outer) and inner.substr(outer.length(), 1) in ["", ".", "["]


## Reads the file, dropping any edits. Returns why it could not, or "".
func open() -> String:
	var fault := native.open(path)
	refresh()
	return fault


func is_open() -> bool:
	return not overview.is_empty()


func is_unsaved() -> bool:
	return overview.get("is_unsaved", false)


## A number for the edits of one drag, which are undone together.
func new_gesture() -> int:
	_gestures += 1
	return _gestures


## Sets the value at a path of the table. Null removes it.
func edit(enemy: String, at: String, value: Variant, gesture := 0) -> void:
	edit_json(enemy, at, JSON.stringify(value, "", false).trim_suffix(".0"), gesture)


func edit_json(enemy: String, at: String, json: String, gesture := 0) -> void:
	_conclude(native.edit(enemy, at, json, gesture))


## Sets several numbers, by their paths, as one edit.
func edit_numbers(enemy: String, numbers: Dictionary, gesture := 0) -> void:
	_conclude(native.edit_numbers(enemy, numbers, gesture))


## Adds a copy of the attack at `row`, or for -1 a plain one.
func add_attack(enemy: String, row: int) -> void:
	_conclude(native.add_attack(enemy, row))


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
	overview = native.overview()
	changed.emit()


func _conclude(fault: String) -> void:
	refresh()
	if fault:
		failed.emit("Nothing was changed: %s." % fault)
