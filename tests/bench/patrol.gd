extends SceneTree
## What a 2D guard adds to a whole tick, awake and asleep, in a level of 5,000 on a TileMapLayer.

const Build2D := preload("../harness/build_2d.gd")

const GUARDS := 5000
const NEAR := 20
const LEDGES_IN_A_ROW := 100
## A ledge of five tiles and its gap.
const SPACING := Vector2i(7, 3)
const WARM_UP_TICKS := 20
const TIMED_TICKS := 120
## The cases take turns, so that a busy moment of the machine does not fall on one of them.
const ROUNDS := 3
const CASES := {
	"no guards": {"guards": 0, "can_sleep": true},
	"only the near": {"guards": NEAR, "can_sleep": true},
	"the far asleep": {"guards": GUARDS, "can_sleep": true},
	"all awake": {"guards": GUARDS, "can_sleep": false},
}


func _initialize() -> void:
	_run()


func _run() -> void:
	await process_frame
	var results := {}
	for _round in ROUNDS:
		for case in CASES:
			var earlier: Array = results.get(case, {}).get("times", [])
			results[case] = await _measure(CASES[case].guards, CASES[case].can_sleep)
			results[case].times.append_array(earlier)

	print("%-16s %7s %7s %13s %12s" % ["case", "guards", "awake", "tiles walked", "µs a tick"])
	var medians := []
	for case in CASES:
		var result: Dictionary = results[case]
		result.times.sort()
		medians.append(result.times[result.times.size() >> 1])
		var row := [case, CASES[case].guards, result.awake, result.walked, medians.back()]
		print("%-16s %7d %7d %13.0f %12d" % row)
	_conclude(medians)
	quit()


func _conclude(medians: Array) -> void:
	var among_few: float = (medians[1] - medians[0]) / float(NEAR)
	var among_many: float = (medians[3] - medians[1]) / float(GUARDS - NEAR)
	var sleeper: float = (medians[2] - medians[1]) / float(GUARDS - NEAR)
	var share := sleeper / minf(among_few, among_many)
	print(
		"A waking guard adds %.1f µs among few, and %.1f µs among many." % [among_few, among_many]
	)
	print("A sleeping guard adds %.4f µs: %.3f%% of the lesser." % [sleeper, share * 100])
	print("The bar of a fiftieth, 2%%, %s." % ("holds" if share <= 0.02 else "is missed"))


func _measure(count: int, can_sleep: bool) -> Dictionary:
	var level := _level()
	var brains := []
	for index in count:
		var at := Vector2(_ledge(index)) + Vector2(1 + index % 3, 0)
		brains.append(Build2D.guard(at, {"can_sleep": can_sleep, "tile_size": 0}))
		level.add_child(brains.back().get_parent())
	root.add_child(level)
	await _time_ticks(WARM_UP_TICKS)
	var times := await _time_ticks(TIMED_TICKS)

	# Apart from the timing, which it would slow.
	var walked := 0.0
	for _tick in 60:
		var before := brains.map(func(brain): return brain.get_parent().position.x)
		await physics_frame
		for index in count:
			walked += absf(brains[index].get_parent().position.x - before[index]) / Build2D.TILE
	var awake := brains.filter(func(brain): return not brain.is_asleep()).size()
	level.free()
	return {"times": times, "awake": awake, "walked": walked}


func _time_ticks(count: int) -> Array:
	var times := []
	await physics_frame
	for _tick in count:
		var start := Time.get_ticks_usec()
		await physics_frame
		times.append(Time.get_ticks_usec() - start)
	return times


## The left end of a guard's ledge. The first few are in the camera's view, and the rest far off.
func _ledge(index: int) -> Vector2i:
	@warning_ignore("integer_division")
	var place := Vector2i(index % LEDGES_IN_A_ROW + 12, index / LEDGES_IN_A_ROW)
	return (Vector2i(index % 4, index >> 2) if index < NEAR else place) * SPACING


## Every case has all of the ledges, and a player whom nobody sees.
func _level() -> Node2D:
	var level := Node2D.new()
	var ground := Build2D.map([])
	for index in GUARDS:
		for tile in 5:
			ground.set_cell(_ledge(index) + Vector2i(tile, 0), 0, Build2D.LEGEND["#"])
	var camera := Camera2D.new()
	camera.position = Vector2(14, 6) * Build2D.TILE
	for node in [ground, camera, Build2D.player(Vector2(14, -5))]:
		level.add_child(node)
	return level
