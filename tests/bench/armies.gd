extends SceneTree
## Two armies that go for each other, and one blast that hits a crowd, each at two sizes. Twice the
## soldiers should cost about twice the time, in the worst tick too.

const Build := preload("../harness/build.gd")

const SIZES := [200, 400]
const MOST_RATIO := 2.5
const IN_A_RANK := 20
const WARM_UP_TICKS := 3
const ARMY_TICKS := 150
## The blast comes within these, and is the worst of them.
const BLAST_TICKS := 20
## The fight is seeded, so each tick's least time over the rounds leaves out a busy machine.
const ROUNDS := 7
const BLAST := {
	"id": "blast",
	"kind": "none",
	"telegraph_hold": 0.1,
	"events": [{"at": 0.1, "hit": {"shape": "circle", "reach": 200}}],
}

var _hits := 0


func _initialize() -> void:
	await process_frame
	var table := FileAccess.create_temp(FileAccess.WRITE, "armies", "json")
	table.store_string(
		JSON.stringify({"schema_version": 1, "enemies": {"bomber": {"attacks": [BLAST]}}})
	)
	table.close()
	var holds := EnemyAttackRegistry.load_table(table.get_path_absolute())
	print("%-20s %6s %10s %12s %7s" % ["case", "size", "µs a tick", "µs at worst", "hits"])
	for by_faction: bool in [false, true]:
		var title := "armies by " + ("faction" if by_faction else "group")
		holds = await _compare(title, _add_armies.bind(by_faction), ARMY_TICKS) and holds
	for on_enemies: bool in [false, true]:
		var title := "a blast on " + ("enemies" if on_enemies else "players")
		holds = await _compare(title, _add_blast.bind(on_enemies), BLAST_TICKS) and holds
	quit(int(not holds))


## Whether the larger size keeps to the aim. A case with fewer hits than its size measures nothing.
func _compare(title: String, fill: Callable, ticks: int) -> bool:
	var least: Array[Array] = [[], []]
	var hits := [0, 0]
	for _round in ROUNDS:
		for index in SIZES.size():
			var times := await _measure(fill.bind(SIZES[index]), ticks)
			for tick in least[index].size():
				times[tick] = mini(times[tick], least[index][tick])
			least[index] = times
			hits[index] = _hits
	var means := least.map(_mean)
	var worsts := least.map(func(times: Array) -> int: return times.max())
	for index in SIZES.size():
		var row := [title, SIZES[index], means[index], worsts[index], hits[index]]
		print("%-20s %6d %10d %12d %7d" % row)
	var ratios: Array = [means[1] / means[0], float(worsts[1]) / worsts[0]]
	var holds: bool = ratios.max() <= MOST_RATIO and hits[0] >= SIZES[0] and hits[1] >= SIZES[1]
	var verdict := [MOST_RATIO, "holds" if holds else "is MISSED"]
	print("%-20s %6s %10.2f %12.2f   (at most %s %s)" % (["", "ratio"] + ratios + verdict))
	return holds


func _mean(times: Array) -> float:
	return times.reduce(func(sum: float, time: int) -> float: return sum + time, 0.0) / times.size()


func _measure(fill: Callable, ticks: int) -> Array:
	var level := Node3D.new()
	var director := EnemyDirector.new()
	director.seed = 1
	director.manual_step = true
	director.hit_landed.connect(_count_hit.unbind(3))
	level.add_child(director)
	level.add_child(Build.ground(400))
	root.add_child(level)
	fill.call(level)
	_hits = 0
	var times := []
	for _tick in WARM_UP_TICKS + ticks:
		await physics_frame
		var start := Time.get_ticks_usec()
		director.step(1.0 / 60)
		times.append(Time.get_ticks_usec() - start)
	level.free()
	return times.slice(WARM_UP_TICKS)


func _count_hit() -> void:
	_hits += 1


## The armies are mixed, so that everyone fights from the first tick.
func _add_armies(level: Node, size: int, by_faction: bool) -> void:
	for index in 2 * size:
		var brain := Build.enemy(_place(index), {}, {})
		var own := "side%d" % (index % 2)
		var other := "side%d" % (1 - index % 2)
		brain.seed = 0
		if by_faction:
			brain.faction = own
			brain.hostile_to = [other]
		else:
			brain.target_group = other
			brain.get_parent().add_to_group(own)
		level.add_child(brain.get_parent())


func _add_blast(level: Node, size: int, on_enemies: bool) -> void:
	for index in size:
		if on_enemies:
			var victim := Build.enemy(_place(index), {}, {})
			victim.faction = "player"
			level.add_child(victim.get_parent())
		else:
			level.add_child(Build.target(_place(index)))
	var bomber := Build.enemy(Vector3(-3, 0, 0), {"id": "bomber"}, {})
	level.add_child(bomber.get_parent())
	bomber.start_attack()


func _place(index: int) -> Vector3:
	return Vector3(index % IN_A_RANK, 0, floorf(float(index) / IN_A_RANK)) * 2
