extends Node3D
## A level whose player acts by the tick alone, so that any stretch can be played again.

const Build := preload("res://tests/harness/build.gd")
const CLIPS := {"wat": 1.0, "wlk": 1.0, "run": 1.0, "atk": 1.0, "dmg": 0.3, "ded": 1.0}
const TICK := 1.0 / 30
## Every kind of move. The core's tests use it too.
const MOVES := "res://tests/probes/saves/support/moves.json"

var director: EnemyDirector
var player := Build.target(Vector3(0, 0, 3))
var brains: Array[EnemyBrain] = []
var tick := 0
var player_strikes := true
## What has been signalled since the last `run()` began, and all that was ever fresh.
var story: Array[String] = []
var fresh: Array[String] = []


## Its enemies are added in the `order` of their places among `ids`.
func _init(ids := [], order := range(ids.size()), properties := {}, script: Script = null) -> void:
	director = script.new() if script else EnemyDirector.new()
	director.manual_step = true
	director.seed = 7
	child_entered_tree.connect(_listen)
	for node in [director, Build.ground(200), Build.box(Vector3(0, 1.5, 6.6), Vector3(3, 3, 0.2))]:
		add_child(node)
	add_child(player)
	brains.resize(ids.size())
	for place: int in order:
		var at := Vector3(place % 5 * 1.5 - 4, 0, -4 - floori(place / 5.0) * 1.5)
		brains[place] = _enemy(ids[place], at)
		brains[place].seed = 0
		for property in properties:
			brains[place].set(property, properties[property])
		brains[place].get_parent().name = "Enemy%d" % place
		add_child(brains[place].get_parent())


## Loads the table of moves, whose imp is a scene in `folder`.
static func use_moves(folder: String, change := func(_enemies): pass) -> void:
	var body := Build.enemy(Vector3.ZERO, {"id": "imp"}, CLIPS).get_parent()
	body.name = "Imp"
	body.get_node("EnemyBrain").seed = 0
	for node in body.find_children("*", "", true, false):
		node.owner = body
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	ResourceSaver.save(scene, folder.path_join("imp.tscn"))
	var text := FileAccess.get_file_as_string(MOVES)
	var table: Dictionary = JSON.parse_string(text.replace("res://imp", folder.path_join("imp")))
	change.call(table.enemies)
	var file := FileAccess.open(folder.path_join("moves.json"), FileAccess.WRITE)
	file.store_string(JSON.stringify(table, "", false))
	file.close()
	EnemyAttackRegistry.load_table(folder.path_join("moves.json"))


func step() -> void:
	play()
	director.step(TICK)


## The player's part of the next tick.
func play() -> void:
	tick += 1
	var time := tick * TICK
	player.position = Vector3(sin(time / 2), 0, cos(time / 2)) * 3
	player.invincible = fmod(time, 3) < 0.7
	var period := maxi(floori(130.0 / brains.size()), 1)
	if player_strikes and tick % period == 0:
		var brain := brains[floori(tick / float(period)) % brains.size()]
		var details := {"source": player}
		if is_instance_valid(brain):
			brain.take_hit(brain.get_max_health() * time / 50, Vector3.FORWARD * 2, details)


## Returns what happened, and where everything ended up.
func run(count: int) -> Array[String]:
	story = []
	for _tick in count:
		step()
	return story + places()


func load_at(bytes: PackedByteArray, saved_on: int) -> bool:
	tick = saved_on
	return director.load_state(bytes)


func places() -> Array[String]:
	var lines: Array[String] = []
	for brain: EnemyBrain in find_children("EnemyBrain", "", true, false):
		var facts := [brain.get_parent().position, brain.get_health(), brain.get_attack_id()]
		lines.append("%s %s" % [brain.state_id, facts])
	lines.sort()
	for shot in director.get_shots():
		lines.append("%s %s" % [shot.attack_id, shot.position])
	return lines


## The demo's enemies wear their own models, which have the clips and bones that they name.
func _enemy(id: String, at: Vector3) -> EnemyBrain:
	var stats := "res://data/enemies/%s.tres" % id
	var name_of_model: String = load(stats).model_id if ResourceLoader.exists(stats) else id
	var model := "res://models/%s.glb" % name_of_model
	var has_model := ResourceLoader.exists(model)
	var brain := Build.enemy(at, {"id": id, "attack_cooldown": 0.5}, {} if has_model else CLIPS)
	if has_model:
		brain.add_sibling(load(model).instantiate())
	return brain


func _listen(body: Node) -> void:
	var brain := body.get_node_or_null("EnemyBrain")
	for info in ClassDB.class_get_signal_list("EnemyBrain", true) if brain else []:
		brain.connect(info.name, _note.bind(info.name, brain))


func _note(...arguments: Array) -> void:
	var brain: EnemyBrain = arguments.pop_back()
	var plain := arguments.filter(func(value): return typeof(value) < TYPE_OBJECT)
	story.append("%d %s %s" % [tick, brain.state_id, plain])
	if director.is_event_fresh():
		fresh.append(story[-1])
