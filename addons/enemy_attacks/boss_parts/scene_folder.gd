extends RefCounted
## The 3D scenes in a folder and below it, by the name of each one's file, or else of its folder.

const MODELS_SETTING := "enemy_attacks/room/models_folder"
## Of two scenes with one name, the earlier kind is used: a scene may hold the game's own scripts.
const MODEL_KINDS: Array[String] = ["glb", "gltf", "fbx", "blend", "dae", "tscn", "scn"]

var folder: String
## The names of the files, without those of their folders.
var file_names: Array[String] = []

var _paths: Dictionary[String, String] = {}


func _init(path: String, kinds := MODEL_KINDS) -> void:
	folder = path
	var files := files_in(folder, kinds)
	for file in files:
		_paths.get_or_add(file.get_file().get_basename(), file)
	file_names.assign(_paths.keys())
	for file in files:
		_paths.get_or_add(file.get_base_dir().get_file(), file)


## The node's AnimationPlayer, if it has one with clips.
static func player_of(node: Node) -> AnimationPlayer:
	for player: AnimationPlayer in node.find_children("", "AnimationPlayer", true, false):
		if player.get_animation_list():
			return player
	return null


## The files of these kinds in a folder and below it, in the order of the kinds.
static func files_in(path: String, kinds: Array[String]) -> Array[String]:
	var files: Array[String] = []
	var folders: Array[String] = []
	if path and DirAccess.dir_exists_absolute(path):
		folders.append(path)
	while folders:
		var parent: String = folders.pop_front()
		for entry in ResourceLoader.list_directory(parent):
			(folders if entry.ends_with("/") else files).append(parent.path_join(entry))
	var chosen: Array[String] = []
	for kind in kinds:
		chosen.append_array(files.filter(func(it: String) -> bool: return it.ends_with("." + kind)))
	return chosen


## A new instance, or null.
func instantiate(scene_name: String) -> Node3D:
	var scene: PackedScene = load(_paths[scene_name]) if scene_name in _paths else null
	var node := scene.instantiate() if scene else null
	if node is Node3D:
		return node
	if node:
		node.free()
	return null
