extends SceneTree
## The body of scripts/run-table. All duels of one difficulty are fought at once, far apart.

const Duel := preload("duel.gd")
const DIFFICULTIES := ["normal", "hard", "super-hard"]
const SECONDS := 60
## How long the attacks that are under way after that may take to end.
const GRACE_SECONDS := 30

var _roster := {}
var _rigs := {}
## Enemy id -> attack id -> damages, from the first difficulty on which the attack hit.
var _damages := {}


func _initialize() -> void:
	await process_frame
	var arguments := Array(OS.get_cmdline_user_args())
	var difficulties: Array = arguments.slice(3) if arguments.size() > 3 else DIFFICULTIES
	if not difficulties.all(func(difficulty): return difficulty in DIFFICULTIES):
		printerr("error: a difficulty is one of ", ", ".join(DIFFICULTIES))
		quit(2)
		return
	var read := _read(arguments[1], _roster) and _read(arguments[2], _rigs)
	if not read or not EnemyAttackRegistry.load_table(arguments[0]):
		quit(1)
		return
	if _roster.is_empty():
		printerr("error: %s has no enemy" % arguments[1])
		quit(1)
		return
	var failed := 0
	for difficulty in difficulties:
		failed += await _fight(difficulty)
	quit(1 if failed else 0)


func _read(path: String, into: Dictionary) -> bool:
	var json := JSON.new()
	if json.parse(FileAccess.get_file_as_string(path)) != OK:
		printerr("error: %s:%d: %s" % [path, json.get_error_line() + 1, json.get_error_message()])
		return false
	if (
		json.data is not Dictionary
		or json.data.values().any(func(row): return row is not Dictionary)
	):
		printerr("error: %s must be an object of objects" % path)
		return false
	into.merge(json.data)
	return true


## Returns how many enemies failed.
func _fight(difficulty: String) -> int:
	var arena := Node3D.new()
	var director := EnemyDirector.new()
	director.difficulty = difficulty
	arena.add_child(director)
	var duels := []
	var columns := ceili(sqrt(_roster.size()))
	for id in _roster:
		var duel := Duel.new(id, _roster[id], _clips_of(_roster[id]))
		var row := floori(duels.size() / float(columns))
		duel.position = Vector3(duels.size() % columns, 0, row) * Duel.SIDE * 1.5
		arena.add_child(duel)
		duels.append(duel)
	root.add_child(arena)

	for _tick in SECONDS * 60:
		await physics_frame
	for duel in duels:
		duel.brain.can_attack = false
	for _tick in GRACE_SECONDS * 60:
		if not duels.any(func(duel): return duel.is_attacking()):
			break
		await physics_frame

	var passed := duels.filter(_judge.bind(difficulty)).size()
	print("%s: %d of %d enemies passed" % [difficulty, passed, duels.size()])
	arena.queue_free()
	await process_frame
	await process_frame
	return duels.size() - passed


func _clips_of(stats: Dictionary) -> Dictionary:
	var own: Dictionary = _rigs.get(stats.get("model_id", ""), {})
	return own if own else _rigs.get(stats.get("animation_model_id", ""), {})


func _judge(duel: Duel, difficulty: String) -> bool:
	var faults := duel.faults(SECONDS)
	var earlier: Dictionary = _damages.get_or_add(duel.id, {})
	for attack in duel.attacks_that_differ(earlier):
		faults.append("the damage of %s depends on the difficulty" % attack)
	earlier.merge(duel.damages)
	print("%-4s  %-10s %s" % ["FAIL" if faults else "ok", difficulty, duel.summary()])
	for fault in faults:
		print("        ", fault)
	return faults.is_empty()
