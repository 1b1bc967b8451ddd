extends SceneTree
## A thousand waking 2D guards, beside a GDScript guard and the bare cost of moving their bodies.
##
##   scripts/bench guards [PATTERN [TICKS]]    PATTERN picks rows by "case/mover"

const Trial := preload("guards/trial.gd")

const MOVER_NAMES: Array[String] = ["EnemyBrain2D", "GDScript", "floor"]
const CASES: Array[String] = ["pacing", "engaged"]
## The movers take turns, so that a slow spell of the machine falls on them all.
const ROUNDS := 5
const TICKS := 120
const AIM := 10.0

var _missed := false


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var wanted := RegEx.create_from_string(arguments[0] if arguments else ".")
	await process_frame
	print("%-8s %-13s %8s %8s %8s" % ["case", "mover", "ms a tick", "tiles", "attacks"])
	for case in CASES:
		var is_wanted := func(mover: Trial.Mover) -> bool:
			return wanted.search("%s/%s" % [case, MOVER_NAMES[mover]]) != null
		var movers := Trial.Mover.values().filter(is_wanted)
		if Trial.Mover.FLOOR in movers and Trial.Mover.BRAIN not in movers:
			print("The floor replays the paths of EnemyBrain2D, so choose that too.")
			movers.erase(Trial.Mover.FLOOR)
		await _run_case(case, movers, arguments[1].to_int() if arguments.size() > 1 else TICKS)
	quit(int(_missed))


## A round's figure is its mean tick, since guards do not do the same work on every tick.
func _run_case(case: String, movers: Array, ticks: int) -> void:
	var paths: Array[PackedVector2Array] = []
	var best: Array[float] = [INF, INF, INF]
	for turn in ROUNDS:
		for mover: Trial.Mover in movers:
			var trial := Trial.new(mover, case == "engaged", paths)
			root.add_child(trial)
			await trial.run(ticks)
			best[mover] = minf(best[mover], trial.microseconds / 1000.0 / ticks)
			if mover == Trial.Mover.BRAIN:
				paths = trial.paths
			if turn == ROUNDS - 1:
				var row := [
					case, MOVER_NAMES[mover], best[mover], trial.tiles_walked, trial.attacks
				]
				print("%-8s %-13s %9.2f %8.0f %8d" % row)
			trial.free()
	if Trial.Mover.BRAIN in movers and Trial.Mover.SCRIPT in movers:
		var ratio := best[Trial.Mover.SCRIPT] / best[Trial.Mover.BRAIN]
		var verdict := "holds" if ratio >= AIM else "is MISSED"
		_missed = _missed or ratio < AIM
		print("%s: %.1f times as fast as GDScript (at least %d %s)" % [case, ratio, AIM, verdict])
