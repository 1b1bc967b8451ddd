extends SceneTree
## Times each case once a round, and judges each aim by the median of the rounds' ratios.
## The arguments are the bare loop's program and the rounds.

const CrowdTrial := preload("../crowd/trial.gd")
const Field := preload("field.gd")

const WARM_UP_TICKS := 120
const TICKS := 120
const WAVE := 5000
## Each with the case above the line and the one below it, their counts' ratio, and its bounds.
const AIMS := {
	"times as fast as the GDScript enemy": ["1,000 GDScript enemies", "50,000", 50, 100, INF],
	"times as fast as the GDScript horde": ["10,000 in GDScript", "10,000", 1, 6, INF],
	"50,000: times the bare loop": ["50,000", "50,000 bare", 1, 0, 4],
	"50,000 in 2D: times the bare loop": ["50,000 in 2D", "50,000 bare", 1, 0, 4],
	"100,000: times 10,000": ["100,000", "10,000", 1, 0, 12],
	"killing 5,000: steady ticks": ["50,000, 5,000 killed", "50,000", 1, 0, 3],
	"spawning 5,000: steady ticks": ["50,000, 5,000 spawned", "50,000", 1, 0, 3],
}

## For each case, the median tick of each round, in microseconds.
var _medians: Dictionary[String, Array] = {}
var _notes: Dictionary[String, String] = {}


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	await process_frame
	EnemyAttackRegistry.load_table("res://tests/bench/horde/table.json")
	for _round in arguments[1].to_int():
		await _time_script_enemies()
		await _time_field("10,000 in GDScript", Field.Kind.SCRIPT, 10000)
		await _time_field("10,000", Field.Kind.SPATIAL, 10000)
		await _time_field("100,000", Field.Kind.SPATIAL, 100000)
		await _time_field("50,000 in 2D", Field.Kind.FLAT, 50000)
		_time_bare_loop(arguments[0])
		await _time_field("50,000", Field.Kind.SPATIAL, 50000)
	_report()


func _time_script_enemies() -> void:
	var trial := CrowdTrial.new(CrowdTrial.Mover.SCRIPT, {"count": 1000, "ticks": TICKS})
	root.add_child(trial)
	await trial.run()
	_note("1,000 GDScript enemies", Array(trial.times))
	trial.free()


func _time_bare_loop(program: String) -> void:
	var output := []
	if OS.execute(program, ["50000", str(WARM_UP_TICKS), str(TICKS)], output) != 0:
		push_error("the bare loop failed")
	_note("50,000 bare", [output[0].to_int()])


func _time_field(case: String, kind: Field.Kind, count: int) -> void:
	var field := Field.new(kind, count)
	root.add_child(field)
	await physics_frame
	var first: int = (await _time_ticks(WARM_UP_TICKS)).max()
	var times := await _time_ticks(TICKS)
	_note(case, times)
	if kind != Field.Kind.SCRIPT:
		var figures := [times.max() / 1000.0, first / 1000.0, field.hits]
		_notes[case] = "worst %.1f ms, first %.0f ms, %d hits" % figures
		if field.hits == 0 or field.drawn() != count:
			push_error("%s: they did not all fight and get drawn" % case)
	if case == "50,000":
		await _time_waves(field)
	field.free()


## A wave is killed, has fallen, and is spawned again where it stood: by one call for each member.
func _time_waves(field: Field) -> void:
	var killing := []
	var spawning := []
	for _wave in 3:
		var ids: PackedInt64Array = field.horde.get_member_ids().slice(0, WAVE)
		killing += await _time_ticks(1, field.kill.bind(ids))
		await _time_ticks(60)
		if field.fallen.size() != WAVE:
			push_error("%d were told of as dead" % field.fallen.size())
		spawning += await _time_ticks(1, field.raise_fallen)
	_note("50,000, 5,000 killed", killing)
	_note("50,000, 5,000 spawned", spawning)


func _time_ticks(count: int, deed := Callable()) -> Array:
	var times := []
	for _tick in count:
		var start := Time.get_ticks_usec()
		if deed:
			deed.call()
		await physics_frame
		times.append(Time.get_ticks_usec() - start)
	return times


func _note(case: String, times: Array) -> void:
	_medians.get_or_add(case, []).append(_median(times))


func _median(values: Array) -> float:
	values = values.duplicate()
	values.sort()
	return values[values.size() >> 1]


func _report() -> void:
	print("%-24s %10s %8s" % ["case", "median ms", "µs each"])
	for case in _medians:
		var tick := _median(_medians[case])
		var count := case.get_slice(" ", 0).replace(",", "").to_int()
		print("%-24s %10.2f %8.3f  %s" % [case, tick / 1000, tick / count, _notes.get(case, "")])
	var is_missed := false
	for title: String in AIMS:
		var aim: Array = AIMS[title]
		var ratios := []
		for index in _medians[aim[0]].size():
			ratios.append(aim[2] * _medians[aim[0]][index] / _medians[aim[1]][index])
		var ratio := _median(ratios)
		var holds: bool = aim[3] <= ratio and ratio <= aim[4]
		var bar: String = "at least %s" % aim[3] if aim[3] else "at most %s" % aim[4]
		var row := [
			title, ratio, ratios.min(), ratios.max(), bar, "holds" if holds else "is MISSED"
		]
		print("%-38s %7.2f, from %.2f to %.2f  (%s %s)" % row)
		is_missed = is_missed or not holds
	quit(int(is_missed))
