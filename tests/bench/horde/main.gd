extends SceneTree
## All cases stand side by side, each in a world of its own, and take turns of a few ticks. So a
## slow spell of the machine falls on them all. An aim is judged by the median of the rounds'
## ratios. The arguments are the bare loop's program and the rounds.

const CrowdTrial := preload("../crowd/trial.gd")
const Field := preload("field.gd")

const WARM_UP_TICKS := 120
## The player crosses a cell in this many, so a turn holds one whole search of a small level.
const TICKS_OF_A_TURN := 15
const WAVE := 5000
const WAVES := 5
const ENEMIES := "1,000 GDScript enemies"
const BARE := "50,000 bare"
const KILLED := "50,000, 5,000 killed"
const SPAWNED := "50,000, 5,000 spawned"
const CALM := "50,000, between waves"
const PILED := "10,000 on one point"
const SPREAD := "10,000, between piles"
## Each with the case above the line and the one below it, their counts' ratio, and its bounds.
const AIMS := {
	"times as fast as the GDScript enemy": [ENEMIES, "50,000", 50, 100, INF],
	"times as fast as the GDScript horde": ["10,000 in GDScript", "10,000", 1, 6, INF],
	"50,000: times the bare loop": ["50,000", BARE, 1, 0, 4],
	"50,000 in 2D: times the bare loop": ["50,000 in 2D", BARE, 1, 0, 4],
	"100,000: times 10,000": ["100,000", "10,000", 1, 0, 12],
	"killing 5,000: steady ticks": [KILLED, CALM, 1, 0, 3],
	"spawning 5,000: steady ticks": [SPAWNED, CALM, 1, 0, 3],
	"a pile's worst tick: steady ticks": [PILED, SPREAD, 1, 0, 3],
}

var _cases: Dictionary[String, Node] = {}
## For each case, the mean tick of each round, in microseconds.
var _means: Dictionary[String, Array] = {}
var _first_ticks: Dictionary[String, int] = {}
var _bare_loop: FileAccess


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	await process_frame
	EnemyAttackRegistry.load_table("res://tests/bench/horde/table.json")
	await _add(ENEMIES, CrowdTrial.new(CrowdTrial.Mover.SCRIPT, {"count": 1000}))
	await _add("10,000 in GDScript", Field.new(Field.Kind.SCRIPT, 10000))
	await _add("10,000", Field.new(Field.Kind.SPATIAL, 10000))
	await _add("100,000", Field.new(Field.Kind.SPATIAL, 100000))
	await _add("50,000 in 2D", Field.new(Field.Kind.FLAT, 50000))
	await _add("50,000", Field.new(Field.Kind.SPATIAL, 50000))
	_bare_loop = OS.execute_with_pipe(arguments[0], ["50000"]).stdio
	_time_bare_loop(WARM_UP_TICKS)
	for _round in arguments[1].to_int():
		for case in _cases:
			_note(case, await _time_turn(case))
		_time_bare_loop(1)
		_note(BARE, [_time_bare_loop(TICKS_OF_A_TURN)])
	_bare_loop.close()
	print("A tick in which no case runs: %.2f ms" % (_median(await _time_ticks("", 30)) / 1000))
	var notes := _check_hordes()
	await _time_waves("50,000")
	await _time_piles("10,000")
	_cases[ENEMIES].get_parent().free()
	_report(notes)


func _add(case: String, level: Node) -> void:
	var world := SubViewport.new()
	world.own_world_3d = true
	world.add_child(level)
	await physics_frame
	root.add_child(world)
	_cases[case] = level
	_first_ticks[case] = (await _time_ticks(case, WARM_UP_TICKS)).max()


func _time_bare_loop(ticks: int) -> int:
	_bare_loop.store_line(str(ticks))
	return _bare_loop.get_line().to_int()


## Its first tick is left out, since that pays for the change of case.
func _time_turn(case: String) -> Array:
	return (await _time_ticks(case, 1 + TICKS_OF_A_TURN)).slice(1)


## Only this case runs. `deed` is done at the start of each tick, and counts in it.
func _time_ticks(case: String, count: int, deed := Callable()) -> Array:
	for other in _cases:
		var mode := Node.PROCESS_MODE_INHERIT if other == case else Node.PROCESS_MODE_DISABLED
		_cases[other].process_mode = mode
	# A thousand bodies cost every tick a millisecond even while they are paused.
	var yards := _cases[ENEMIES].get_parent()
	if case == ENEMIES and not yards.is_inside_tree():
		root.add_child(yards)
	elif case != ENEMIES and yards.is_inside_tree():
		root.remove_child(yards)
	var times := []
	for _tick in count:
		var start := Time.get_ticks_usec()
		if deed:
			deed.call()
		await physics_frame
		times.append(Time.get_ticks_usec() - start)
	return times


func _check_hordes() -> Dictionary:
	var notes := {}
	for case in _cases:
		if "GDScript" not in case:
			var field: Field = _cases[case]
			notes[case] = "%d hits, first tick %.0f ms" % [field.hits, _first_ticks[case] / 1000.0]
			if field.hits == 0 or field.drawn() != _count_of(case):
				push_error("%s: they did not all fight and get drawn" % case)
	return notes


## A wave is killed, has fallen, and is spawned again where it stood: by one call for each member.
func _time_waves(case: String) -> void:
	var field: Field = _cases[case]
	for _wave in WAVES:
		_note(CALM, await _time_turn(case))
		var ids: PackedInt64Array = field.horde.get_member_ids().slice(0, WAVE)
		_note(KILLED, await _time_ticks(case, 1, field.kill.bind(ids)))
		await _time_ticks(case, 50)
		if field.fallen.size() != WAVE:
			push_error("%d were told of as dead" % field.fallen.size())
		_note(SPAWNED, await _time_ticks(case, 1, field.raise_fallen))


## The worst tick of a pile's first two seconds, beside a usual one of as many in `steady`. Each
## tick counts with its least time of all piles, or the worst would be a pause of the machine.
func _time_piles(steady: String) -> void:
	var field := Field.new(Field.Kind.SPATIAL, _count_of(PILED))
	await _add(PILED, field)
	var least := {}
	for _pile in WAVES:
		field.pile_up()
		for case: String in [PILED, steady]:
			var times := await _time_ticks(case, WARM_UP_TICKS)
			var best: Array = least.get_or_add(case, times)
			for tick in times.size():
				best[tick] = mini(best[tick], times[tick])
	_note(SPREAD, least[steady])
	_note(PILED, [least[PILED].max()])


## A median would leave out the search for paths where that runs on under half of the ticks.
func _note(case: String, times: Array) -> void:
	var total: float = times.reduce(func(sum: float, time: float) -> float: return sum + time, 0.0)
	_means.get_or_add(case, []).append(total / times.size())


func _median(values: Array) -> float:
	values = values.duplicate()
	values.sort()
	return values[values.size() >> 1]


func _count_of(case: String) -> int:
	return case.get_slice(" ", 0).replace(",", "").to_int()


func _report(notes: Dictionary) -> void:
	print("%-24s %10s %8s" % ["case", "ms a tick", "µs each"])
	for case in _means:
		var tick := _median(_means[case])
		var row := [case, tick / 1000, tick / _count_of(case), notes.get(case, "")]
		print("%-24s %10.2f %8.3f  %s" % row)
	var is_missed := false
	for title: String in AIMS:
		var aim: Array = AIMS[title]
		var ratios := []
		for index in _means[aim[0]].size():
			ratios.append(aim[2] * _means[aim[0]][index] / _means[aim[1]][index])
		var ratio := _median(ratios)
		var holds: bool = aim[3] <= ratio and ratio <= aim[4]
		var bar: String = "at least %s" % aim[3] if aim[3] else "at most %s" % aim[4]
		var verdict := "holds" if holds else "is MISSED"
		var row := [title, ratio, ratios.min(), ratios.max(), bar, verdict]
		print("%-38s %7.2f, from %.2f to %.2f  (%s %s)" % row)
		is_missed = is_missed or not holds
	quit(int(is_missed))
