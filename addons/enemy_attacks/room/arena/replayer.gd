extends StaticBody3D
## Plays a trap or a way out: the dummy goes where the search's player went, and the enemies fight
## it by themselves. Its own body is the search's floor, which has no walls.

signal reported(line: String, color: Color)
signal finished(hits: int)

const Dummy := preload("dummy.gd")
const Fighter := preload("fighter.gd")
const Look := preload("../ui/look.gd")
const Scenery := preload("scenery.gd")
const Stage := preload("stage.gd")
## The search's step, whatever the project's rate.
const TICK := 1.0 / 60
const LAYER := Scenery.LAYER >> 1
const SIDE := 400.0

## How many ticks of it have been played.
var tick := 0

var _director: EnemyDirector
var _dummy: Dummy
var _stage: Stage
var _native: EnemyAttacksInternalReplay
var _replay := {}
var _fighters: Array[Fighter] = []
var _scenery: Node3D
var _unspent := 0.0
## The ticks in which the dummy has been hit.
var _hits: Array[int] = []


func _init(director: EnemyDirector, dummy: Dummy, stage: Stage) -> void:
	name = "Replayer"
	_director = director
	_dummy = dummy
	_stage = stage
	collision_layer = LAYER
	collision_mask = 0
	Scenery.add_box(self, Vector3(0, -0.5, 0), Vector3(SIDE, 1, SIDE))
	dummy.hurt.connect(_on_hurt)


## There is one of `fighters` for each of its enemies.
func begin(native: EnemyAttacksInternalReplay, fighters: Array[Fighter]) -> void:
	_native = native
	_replay = native.describe()
	_fighters = fighters
	tick = 0
	_unspent = 0.0
	_hits.clear()
	_stage.hide()
	_scenery = Scenery.ground(SIDE)
	Scenery.light(_scenery, true)
	add_child(_scenery)
	var start: Dictionary = _replay.start
	_director.difficulty = start.difficulty
	_director.max_attackers = start.max_attackers
	_dummy.reset(_on_floor(start.player))
	var brains: Array[EnemyBrain] = []
	for fighter in fighters:
		fighter.brain.world_mask = LAYER
		fighter.brain.can_attack = not start.has("attack")
		brains.append(fighter.brain)
	# A new brain joins the fight at a step.
	_director.step(0)
	for place in fighters.size():
		var post := _on_floor(start.enemies[place].position)
		var way := _dummy.position - post
		fighters[place].position = post
		fighters[place].rotation = Vector3(0, atan2(way.x, way.z), 0)
		brains[place].seed = start.seed + place
		brains[place].reset()
	native.begin(brains)


func end() -> void:
	if not is_on():
		return
	for fighter in _fighters:
		fighter.brain.world_mask = Scenery.LAYER
		fighter.brain.can_attack = true
	_director.max_attackers = 0
	_stage.show()
	_scenery.free()
	_native = null


func is_on() -> bool:
	return _native != null


func is_over() -> bool:
	return tick >= _replay.path.size()


func is_before_its_lead_in() -> bool:
	return is_on() and tick < _replay.watch_from


## How many ticks are to be played, now that `seconds` more have passed.
func ticks_due(seconds: float) -> int:
	_unspent += seconds
	var due := floori(_unspent / TICK + 1e-6)
	_unspent -= due * TICK
	return mini(due, _replay.path.size() - tick)


## `advance` moves the fight on by the seconds that it is given.
func play_tick(advance: Callable) -> void:
	var answer := _dummy.answer
	_hits.assign(_hits.filter(func(hit: int) -> bool: return hit < tick))
	_native.prepare(_fighters[0].brain, tick)
	_dummy.act_out(_on_floor(_replay.path[tick]), _replay.path[tick][2])
	_dummy.answer = "hit"
	advance.call(TICK)
	_dummy.answer = answer
	tick += 1
	if is_over():
		_report()


func _report() -> void:
	var is_trap := _replay.has("hit")
	if _hits.is_empty() and not is_trap:
		reported.emit("The way out took no hit.", Look.GOOD)
	elif is_trap and _hits and _hits[0] == tick - 1:
		var attack := EnemyAttacksInternalRoom.printable(_replay.hit.attack)
		reported.emit("The trap: %s lands on the best try." % attack, Look.ERROR)
	elif is_trap and _hits.is_empty():
		reported.emit("The trap's replay takes no hit now.", Look.GOOD)
	else:
		var hint := "Have the table, the stats or a rig changed?"
		reported.emit("The replay has not gone as in the search. " + hint, Look.WARNING)
	finished.emit(_hits.size())


func _on_hurt() -> void:
	if is_on():
		_hits.append(tick)


static func _on_floor(place: Array) -> Vector3:
	return Vector3(place[0], 0, place[1])
