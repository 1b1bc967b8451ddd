extends SceneTree
## One process of coop.sh: the demo's co-op under its autopilot. It prints what it has shown.

const FIGHT_SECONDS := 30.0

var coop: Node
var attacks := {}
var has_shown_shots := false


## The guest starts the fight through this.
class Cues:
	extends Node
	signal heard

	@rpc("any_peer", "reliable")
	func say() -> void:
		heard.emit()


func _initialize() -> void:
	var cues := Cues.new()
	cues.name = "Cues"
	root.add_child(cues)
	coop = load("res://coop/coop.tscn").instantiate()
	coop.enlisted.connect(_watch)
	coop.get_node("EnemyDirector").seed = 1
	root.add_child(coop)
	await coop.ready
	physics_frame.connect(_look_for_shots)
	if coop.link.is_host:
		coop.process_mode = Node.PROCESS_MODE_DISABLED
		await cues.heard
		coop.process_mode = Node.PROCESS_MODE_INHERIT
		await _wait(FIGHT_SECONDS)
		await _calm()
		_report("host")
		await _until_reported("guest")
	else:
		while attacks.size() < 3:
			await physics_frame
		# Until the host knows that its synchronizers have arrived.
		await _wait(1.5)
		cues.say.rpc()
		await _until_reported("host")
		_report("guest")
	quit()


func _watch(brain: EnemyBrain) -> void:
	var own: Array = attacks.get_or_add(brain.get_parent().name, [])
	brain.attack_started.connect(own.append)


func _wait(seconds: float) -> void:
	for _tick in seconds * 60:
		await physics_frame


func _look_for_shots() -> void:
	has_shown_shots = has_shown_shots or not coop.director.get_shots().is_empty()


## Lets what is under way end, and the news of it arrive.
func _calm() -> void:
	for knight in get_nodes_in_group("player"):
		knight.process_mode = Node.PROCESS_MODE_DISABLED
		knight.is_alive = false
	await _wait(6)


## By a file, since on a bad line ENet may take half a minute over a last packet, and then give up.
func _until_reported(side: String) -> void:
	while not FileAccess.file_exists(_mark_of(side)):
		await physics_frame


func _mark_of(side: String) -> String:
	return OS.get_environment("MARKS").path_join(side + ".done")


func _report(side: String) -> void:
	var lines := ["shots %s" % has_shown_shots]
	for body_name in attacks:
		for index in attacks[body_name].size():
			lines.append("attack %s %02d %s" % [body_name, index, attacks[body_name][index]])
	for brain in coop.find_children("", "EnemyBrain", true, false):
		lines.append("health %s %d" % [brain.get_parent().name, brain.get_health()])
	for knight in get_nodes_in_group("player"):
		lines.append("health %s %d" % [knight.name, knight.health])
	lines.sort()
	for line in lines:
		print("shown: ", line)
	FileAccess.open(_mark_of(side), FileAccess.WRITE)
