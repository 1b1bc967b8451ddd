extends SceneTree
## Two armies that go for each other by `target_group`, at two sizes. Twice the soldiers should cost
## about twice the time, in the worst tick too.

const Build := preload("../harness/build.gd")

const SIZES := [200, 400]
const MOST_RATIO := 2.5
const IN_A_RANK := 20
const WARM_UP_TICKS := 3
const TIMED_TICKS := 150
## The fight is seeded, so each tick's least time over the rounds leaves out a busy machine.
const ROUNDS := 3


func _initialize() -> void:
	await process_frame
	var least := [[], []]
	for _round in ROUNDS:
		for index in SIZES.size():
			var times := await _measure(SIZES[index])
			for tick in least[index].size():
				times[tick] = mini(times[tick], least[index][tick])
			least[index] = times
	var means := least.map(
		func(times): return times.reduce(func(a, b): return a + b) / times.size()
	)
	var worsts := least.map(func(times): return times.max())
	print("%7s %12s %12s" % ["a side", "µs a tick", "µs at worst"])
	for index in SIZES.size():
		print("%7d %12d %12d" % [SIZES[index], means[index], worsts[index]])
	var ratios := [float(means[1]) / means[0], float(worsts[1]) / worsts[0]]
	print("%7s %12.2f %12.2f   (aim: at most %s)" % (["ratio"] + ratios + [MOST_RATIO]))
	quit(int(ratios.max() > MOST_RATIO))


func _measure(size: int) -> Array:
	var level := Node3D.new()
	var director := EnemyDirector.new()
	director.seed = 1
	director.manual_step = true
	level.add_child(director)
	level.add_child(Build.ground(400))
	for index in 2 * size:
		level.add_child(_soldier(index))
	root.add_child(level)
	var times := []
	for _tick in WARM_UP_TICKS + TIMED_TICKS:
		await physics_frame
		var start := Time.get_ticks_usec()
		director.step(1.0 / 60)
		times.append(Time.get_ticks_usec() - start)
	level.free()
	return times.slice(WARM_UP_TICKS)


## The armies are mixed, so that everyone fights from the first tick.
func _soldier(index: int) -> Node:
	var at := Vector3(index % IN_A_RANK, 0, floorf(float(index) / IN_A_RANK)) * 2
	var brain := Build.enemy(at, {}, {})
	brain.seed = 0
	brain.target_group = "side%d" % (index % 2)
	brain.get_parent().add_to_group("side%d" % (1 - index % 2))
	return brain.get_parent()
