extends SceneTree
## What saving and loading 100 fighting enemies costs beside a tick of theirs, and the sizes.

const Build := preload("../harness/build.gd")

const COUNT := 100
const CLIPS := {"wat": 1.0, "wlk": 1.0, "atk": 1.0, "dmg": 0.3, "ded": 1.0}
const TICK := 1.0 / 60
const TICKS := 600
## The fight is seeded, so each tick's least time over the rounds leaves out a busy machine.
const ROUNDS := 5
const MOST_TICKS := 2.0
const MOST_SAVED_BYTES := 300
const MOST_PUPPET_BYTES := 64

var _saved_bytes := 0.0
var _puppet_bytes := 0


func _initialize() -> void:
	await process_frame
	var holds := true
	print("%-16s %8s %8s %8s %8s %8s" % ["µs", "a tick", "its step", "a save", "a load", "steps"])
	for is_replay: bool in [true, false]:
		var means := await _means(is_replay)
		var both := means.z + means.w
		var title := "in a rollback" if is_replay else "posed at once"
		var cells := [title, means.x, means.y, means.z, means.w, both / means.y]
		print("%-16s %8d %8d %8d %8d %8.2f" % cells)
		holds = _judge("ticks", both / means.x, MOST_TICKS) and holds
	holds = _judge("bytes of a save for each enemy", _saved_bytes, MOST_SAVED_BYTES) and holds
	holds = _judge("bytes of a puppet_state", _puppet_bytes, MOST_PUPPET_BYTES) and holds
	quit(int(not holds))


func _judge(what: String, value: float, most: float) -> bool:
	print(
		"  %.2f %s: at most %d %s" % [value, what, most, "holds" if value <= most else "is MISSED"]
	)
	return value <= most


## The microseconds of a whole tick, the director's step in it, a save and a load.
func _means(is_replay: bool) -> Vector4:
	var least := await _measure(is_replay)
	for _round in ROUNDS - 1:
		var times := await _measure(is_replay)
		for tick in TICKS:
			least[tick] = least[tick].min(times[tick])
	return least.reduce(func(sum: Vector4, it: Vector4) -> Vector4: return sum + it) / TICKS


## On each tick it loads the state of the tick before, so that the load has something to change.
func _measure(is_replay: bool) -> Array[Vector4]:
	var level := Node3D.new()
	var director := EnemyDirector.new()
	var player := Build.target(Vector3.ZERO)
	director.seed = 1
	director.manual_step = true
	for node: Node in [director, Build.ground(200), player]:
		level.add_child(node)
	var brains := range(COUNT).map(_add_enemy.bind(level))
	root.add_child(level)
	var times: Array[Vector4] = []
	await physics_frame
	for tick in TICKS:
		player.position = Vector3.RIGHT.rotated(Vector3.UP, tick * TICK / 2) * 6
		var start := Time.get_ticks_usec()
		var bytes := director.save_state()
		var saved := Time.get_ticks_usec()
		director.step(TICK)
		var stepped := Time.get_ticks_usec()
		director.replaying = is_replay
		director.load_state(bytes)
		var load_time := Time.get_ticks_usec() - stepped
		director.replaying = false
		director.step(TICK)
		_saved_bytes = maxf(_saved_bytes, float(bytes.size()) / COUNT)
		_puppet_bytes = maxi(_puppet_bytes, brains[tick % COUNT].puppet_state.size())
		var left := Time.get_ticks_usec()
		await physics_frame
		var step_time := stepped - saved
		var tick_time := step_time + Time.get_ticks_usec() - left
		times.append(Vector4(tick_time, step_time, saved - start, load_time))
	level.free()
	return times


func _add_enemy(index: int, level: Node) -> EnemyBrain:
	var at := Vector3.RIGHT.rotated(Vector3.UP, index * 2.4) * (8 + index * 0.1)
	var brain := Build.enemy(at, {"detection_range": 50.0}, CLIPS)
	brain.seed = 0
	brain.get_parent().name = "Enemy%d" % index
	level.add_child(brain.get_parent())
	return brain
