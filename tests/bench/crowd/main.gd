extends SceneTree
## Runs each case for each mover, prints a table, and judges the bars by ratios within this run.
## Given a file as its third argument, it runs only the brains, and writes their medians to that. It
## then takes turns with another process: a line of input starts a turn, and one of output ends it.

const Trial := preload("trial.gd")

const EVERY_MOVER := [Trial.Mover.BRAIN, Trial.Mover.SCRIPT, Trial.Mover.FLOOR]
const MOVER_NAMES := ["EnemyBrain", "GDScript", "floor"]
const CASES := {
	"100": {"count": 100, "ticks": 600, "movers": EVERY_MOVER},
	"1,000": {"count": 1000, "ticks": 600, "rounds": 3, "movers": EVERY_MOVER},
	"1,000 on one target":
	{
		"count": 1000,
		"ticks": 600,
		"rounds": 3,
		"one_yard": true,
		"script_passes": true,
		"movers": EVERY_MOVER
	},
	"1,000 on one, solid":
	{
		"count": 1000,
		"ticks": 180,
		"one_yard": true,
		"movers": [Trial.Mover.BRAIN, Trial.Mover.SCRIPT]
	},
	"10,000": {"count": 10000, "ticks": 180, "movers": EVERY_MOVER},
	"1,000 rigs":
	{"count": 1000, "ticks": 600, "rigs": true, "movers": [Trial.Mover.BRAIN, Trial.Mover.SCRIPT]},
	"1,000 on one layer": {"count": 1000, "ticks": 600, "one_layer": true},
	"1,000 navigation": {"count": 1000, "ticks": 600, "navigation": true},
	"1,000 move_and_slide": {"count": 1000, "ticks": 180, "slides": true},
	"0 + 0 asleep": {"count": 0, "ticks": 1200, "sleepers": 0},
	"100 + 0 asleep": {"count": 100, "ticks": 1200, "sleepers": 0},
	"100 + 10,000 asleep": {"count": 100, "ticks": 1200, "sleepers": 10000},
}

## By "case/mover".
var _medians := {}
var _worst := {}
var _missed := false
var _results: FileAccess


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.size() > 2:
		_results = FileAccess.open(arguments[2], FileAccess.WRITE)
		OS.read_string_from_stdin()
	_run(RegEx.create_from_string(arguments[0]), arguments[1].to_int())


func _run(wanted: RegEx, ticks: int) -> void:
	await process_frame
	if not _results:
		print("\n", ProjectSettings.get_setting("physics/3d/physics_engine"))
		var heading := ["case", "mover", "median ms", "p99 ms", "µs each", "metres", "attacks"]
		print("%-21s %-10s %10s %9s %8s %8s %8s" % heading)
	for case: String in CASES:
		var is_wanted := func(mover: Trial.Mover) -> bool:
			if _results and (mover != Trial.Mover.BRAIN or CASES[case].count == 0):
				return false
			return wanted.search("%s/%s" % [case, MOVER_NAMES[mover]]) != null
		var movers: Array = CASES[case].get("movers", [Trial.Mover.BRAIN]).filter(is_wanted)
		if Trial.Mover.FLOOR in movers and Trial.Mover.BRAIN not in movers:
			print("The floor replays the paths of EnemyBrain, so choose that too.")
			movers.erase(Trial.Mover.FLOOR)
		await _run_case(case, movers, CASES[case].merged({"ticks": ticks} if ticks else {}, true))
	if _results:
		_results.close()
	else:
		_judge()
	quit(int(_missed))


## Over several rounds the movers take turns, so that a slow spell of the machine falls on them all.
func _run_case(case: String, movers: Array, options: Dictionary) -> void:
	var paths: Array[PackedVector3Array] = []
	var earlier_times := {}
	for rounds_left: int in range(options.get("rounds", 1) - 1, -1, -1):
		for mover: Trial.Mover in movers:
			var trial := Trial.new(mover, options, paths)
			root.add_child(trial)
			await trial.run(_wait_for_next_turn if _results else Callable())
			trial.times.append_array(earlier_times.get(mover, PackedInt64Array()))
			trial.times.sort()
			earlier_times[mover] = trial.times
			if rounds_left == 0:
				_report(case, MOVER_NAMES[mover], trial)
			if mover == Trial.Mover.BRAIN:
				paths = trial.paths
			trial.free()


func _wait_for_next_turn() -> void:
	print()
	OS.read_string_from_stdin()


func _report(case: String, mover: String, trial: Trial) -> void:
	var median := trial.percentile(0.5)
	var worst := trial.percentile(0.99)
	_medians["%s/%s" % [case, mover]] = median
	_worst["%s/%s" % [case, mover]] = worst
	if _results:
		_results.store_line("%s\t%d" % [case, median])
		return
	var each: float = median / maxi(CASES[case].count, 1)
	var row := [case, mover, median / 1000, worst / 1000, each, trial.metres, trial.attacks]
	var notes := "  %d in view" % trial.in_view if CASES[case].has("rigs") else ""
	notes += "  %d asleep" % trial.asleep if CASES[case].has("sleepers") else ""
	print("%-21s %-10s %10.3f %9.3f %8.2f %8.0f %8d" % row, notes)


func _judge() -> void:
	var of := func(key: String) -> float: return _medians.get(key, NAN)
	var brains: float = of.call("1,000/EnemyBrain")
	_bar("1,000: times as fast as GDScript", of.call("1,000/GDScript") / brains, 10, INF)
	_bar("1,000: p99 over the median", _worst.get("1,000/EnemyBrain", NAN) / brains, 0, 3)
	var crowded: float = of.call("1,000 on one target/EnemyBrain")
	var scripted: float = of.call("1,000 on one target/GDScript")
	_bar("on one target: times as fast as GDScript", scripted / crowded, 18, INF)
	var rigs: float = of.call("1,000 rigs/GDScript") / of.call("1,000 rigs/EnemyBrain")
	_bar("1,000 rigs: times as fast as GDScript", rigs, 4, INF)
	_bar("10,000: times the floor", of.call("10,000/EnemyBrain") / of.call("10,000/floor"), 0, 3)
	var awake: float = of.call("100 + 0 asleep/EnemyBrain")
	var waking: float = (awake - of.call("0 + 0 asleep/EnemyBrain")) / 100
	var sleeping: float = (of.call("100 + 10,000 asleep/EnemyBrain") - awake) / 10000
	_bar("a sleeper, in % of a waking enemy", 100 * sleeping / waking, -INF, 2)


## A bar whose cases were not chosen has no figure.
func _bar(title: String, figure: float, least: float, most: float) -> void:
	if not is_nan(figure):
		var bar := "at most %s" % most if is_finite(most) else "at least %s" % least
		var holds := least <= figure and figure <= most
		var verdict := "holds" if holds else "is MISSED"
		_missed = _missed or not holds
		print("%-40s %7.2f  (%s %s)" % [title, figure, bar, verdict])
