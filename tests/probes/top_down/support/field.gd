extends SubViewport
## An open floor in a world of its own, in 3D or from above, whose player acts by the tick alone.

const Above := preload("res://tests/harness/build_top_down.gd")
const Build := preload("res://tests/harness/build.gd")
const TICK := 1.0 / 30

var is_flat: bool
var director := EnemyDirector.new()
var level: Node
var player: Node
var brains := []
var tick := 0
## The share of its health that each enemy is hit for, every 3 s.
var harm := 0.04
## Each signal as [tick, state_id, name, arguments...], with its vectors on the floor in metres.
var story := []


func _init(flat: bool) -> void:
	is_flat = flat
	own_world_3d = true
	level = Node2D.new() if flat else Node3D.new()
	add_child(level)
	director.manual_step = true
	director.seed = 7
	player = Above.player(Vector2(0, 5)) if flat else Build.target(Vector3(0, 0, 5))
	player.name = "Player"
	level.add_child(director)
	level.add_child(player)
	if not flat:
		level.add_child(Build.ground(256))
	level.child_entered_tree.connect(_listen)


## A body of this field's kind, with a brain that takes its seed from the director.
func make(stats: Dictionary, clips: Dictionary, at := Vector2.ZERO) -> Node:
	# A clip's length is a 32-bit number in an Animation, and is not in SpriteFrames.
	var lengths := {}
	for clip in clips:
		lengths[clip] = snappedf(clips[clip], 1.0 / 64)
	var brain: Node
	if is_flat:
		brain = Above.enemy(at, stats, lengths)
	else:
		brain = Build.enemy(Vector3(at.x, 0, at.y), stats, lengths)
	brain.seed = 0
	brain.get_parent().name = stats.id
	return brain.get_parent()


func enlist(body: Node) -> void:
	level.add_child(body, true)
	brains.append(body.get_node("EnemyBrain"))


func step() -> void:
	tick += 1
	var time := tick * TICK
	var place := Vector2(sin(time / 3), cos(time / 3)) * (4 + 2 * sin(time / 2))
	player.position = vector(place)
	player.invincible = fmod(time, 4) < 0.7
	for brain in brains if tick % 90 == 0 else []:
		brain.take_hit(brain.get_max_health() * harm, vector(Vector2.UP * 2), {"source": player})
	director.step(TICK)


func run(count: int) -> Array:
	story = []
	for _tick in count:
		step()
	return story


func vector(metres: Vector2):
	return metres * Above.METRE if is_flat else Vector3(metres.x, 0, metres.y)


## `value` as both kinds of field have it.
func plain(value):
	if value is Vector2:
		return value / Above.METRE
	if value is Vector3:
		return Vector2(value.x, value.z)
	if value is Node:
		return value.state_id if "state_id" in value else str(value.name)
	if value is Dictionary:
		var kept: Array = value.keys().filter(func(key): return key != "direction")
		return kept.map(func(key): return plain(value[key]))
	return value.map(plain) if value is Array else value


func _listen(body: Node) -> void:
	var brain := body.get_node_or_null("EnemyBrain")
	for info in ClassDB.class_get_signal_list("EnemyBrain", true) if brain else []:
		brain.connect(info.name, _note.bind(info.name, brain))


func _note(...arguments: Array) -> void:
	var brain: Node = arguments.pop_back()
	var signal_name: String = arguments.pop_back()
	story.append([tick, brain.state_id, signal_name] + plain(arguments))
