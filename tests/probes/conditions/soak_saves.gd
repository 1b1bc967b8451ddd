extends "../saves/support/saves.gd"
## Moves and bosses that are rolled back, and carried into new levels, under seeded interference.

const Footprint := preload("support/footprint.gd")
const TABLES := ["", "res://boss/table.json"]
const ROUND_SECONDS := 20
const MOST_BACK := 20
## How often each is done, in a second.
const RATES := {
	"_roll_back": 1.0,
	"_move_to_a_new_level": 0.2,
	"_reload_table": 0.2,
	"_reset": 0.5,
	"_change_phase": 0.3,
	"_stagger": 1.0,
}

var _random := RandomNumberGenerator.new()
var _level: Skirmish
var _table: String
var _entries: Dictionary
## The saves of the ticks since the last interference, which a replay would not repeat.
var _history := []
var _done := {}


func test_moves_and_bosses_under_saves_and_rollbacks():
	var length := int(OS.get_environment("SOAK_SECONDS"))
	var rounds := maxi(length / ROUND_SECONDS, 2 * TABLES.size())
	_random.seed = maxi(int(OS.get_environment("SOAK_SEED")), 1)
	time_limit = length + 150
	var before := {}
	for number in rounds:
		await _fight(TABLES[number % TABLES.size()])
		if number == maxi(rounds / 3, TABLES.size() - 1):
			before = Footprint.measure()
	var after := Footprint.measure()
	print("Done: %s\nAfter a third: %s\nAt the end: %s" % [_done, before, after])
	check_eq(RATES.keys().filter(func(deed): return deed not in _done), [], "what was never done")
	check_eq(Footprint.leaks(before, after), [], "what has grown")


func _fight(table: String) -> void:
	_table = table if table else scratch_folder.path_join("moves.json")
	_entries = JSON.parse_string(FileAccess.get_file_as_string(_table)).enemies
	_reload_table()
	_level = await open(_entries.keys())
	_level.director.seed = _random.randi() + 1
	var attacks := 0
	for _tick in int(ROUND_SECONDS / Skirmish.TICK):
		_history.append(_level.director.save_state())
		attacks += str(_level.run(1)).count("attack_started")
		for deed: String in RATES:
			if _random.randf() < RATES[deed] * Skirmish.TICK and _history:
				_done[deed] = _done.get(deed, 0) + 1
				await call(deed)
				_history.clear()
	check(attacks > 0, "an attack from %s" % _table)
	_history.clear()
	_level.get_parent().free()
	await ticks(2)


func _roll_back() -> void:
	var back := _random.randi_range(1, mini(MOST_BACK, _history.size()))
	var expected := [_level.director.get_state_hash(), _level.places()]
	_level.director.replaying = true
	check(_level.load_at(_history[-back], _level.tick - back), "the save opens")
	_level.run(back)
	_level.director.replaying = false
	check_eq([_level.director.get_state_hash(), _level.places()], expected, "the replay")


func _move_to_a_new_level() -> void:
	var old := _level
	_level = await open(_entries.keys())
	check(_level.load_at(old.director.save_state(), old.tick), "the save opens")
	check_eq(_level.places(), old.places(), "the new level")
	old.get_parent().free()


func _reload_table() -> void:
	check(EnemyAttackRegistry.load_table(_table), "the table loads")


func _reset() -> void:
	_any_brain().reset()


func _change_phase() -> void:
	var brain := _any_brain()
	var phases: Array = _entries[brain.enemy_data.id].get("phases", [])
	if phases:
		brain.set_boss_phase(phases[_random.randi() % phases.size()].id)


func _stagger() -> void:
	_any_brain().take_hit(1, Vector3.RIGHT * 3, {"poise": 100.0})


func _any_brain() -> EnemyBrain:
	return _level.brains[_random.randi() % _level.brains.size()]
