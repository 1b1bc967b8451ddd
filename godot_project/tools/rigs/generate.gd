extends SceneTree
## Writes models/<model_id>.glb for each of UNLISTED and of data/enemies, and the props.

const Figure := preload("figure.gd")
const Rig := preload("rig.gd")
const SOURCE := "res://tools/rigs/bestiary/%s.gd"
const OUTPUT := "res://models/%s.glb"
## The models that no enemy of the bestiary uses.
const UNLISTED: Array[String] = [
	"hero", "duelist", "squire", "bowman", "warlock", "forgemaster", "cinder", "watchman"
]


func _init() -> void:
	_generate()
	quit()


func _generate() -> void:
	var table: Dictionary = JSON.parse_string(
		FileAccess.get_file_as_string("res://data/enemy_attacks.json")
	)
	var attacks: Dictionary[String, Array] = {}
	for model_id in UNLISTED:
		attacks[model_id] = []
	for id: String in table.enemies:
		var stats: EnemyBrainStats = load("res://data/enemies/%s.tres" % id)
		attacks.get_or_add(stats.model_id, []).append_array(table.enemies[id].attacks)
	for model_id in attacks:
		var rig: Rig = load(SOURCE % model_id).new()
		rig.scene.name = model_id
		_save(rig.build(attacks[model_id]), OUTPUT % model_id)
	for path: String in ["arena/crate", "arena/scenery", "duel/court", "boss/forge"]:
		var prop: Figure = load("res://tools/rigs/props/%s.gd" % path.get_file()).new()
		prop.scene.name = path.get_file()
		prop.shape()
		prop.finish()
		_save(prop.scene, "res://%s.glb" % path)


func _save(scene: Node3D, path: String) -> void:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	# The default mode would mark the file with an extension that only Godot knows.
	document.root_node_mode = GLTFDocument.ROOT_NODE_MODE_KEEP_ROOT
	var error := document.append_from_scene(scene, state)
	if error == OK:
		error = document.write_to_filesystem(state, path)
	if error != OK:
		push_error("Cannot write %s: %s" % [path, error_string(error)])
	scene.free()
