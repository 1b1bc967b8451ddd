extends RefCounted
## The project's stats and models, from the folders that its settings name.

const STATS_SETTING := "enemy_attacks/room/stats_folder"
const MODELS_SETTING := "enemy_attacks/room/models_folder"
## Of two models with one name, the earlier kind is used: a scene may hold the game's own scripts.
const MODEL_KINDS: Array[String] = ["glb", "gltf", "fbx", "blend", "dae", "tscn", "scn"]

var _stats: Dictionary[String, Resource] = {}
var _model_paths: Dictionary[String, String] = {}


func _init(native: EnemyAttacksInternalRoom) -> void:
	for path in _files_in(ProjectSettings.get_setting(STATS_SETTING), ["tres", "res"]):
		var data := load(path)
		var id := native.add_stats(data) if data else ""
		if id:
			_stats[id] = data
	var models := _files_in(ProjectSettings.get_setting(MODELS_SETTING), MODEL_KINDS)
	for path in models:
		_model_paths.get_or_add(path.get_file().get_basename(), path)
	for path in models:
		_model_paths.get_or_add(path.get_base_dir().get_file(), path)


## The path of an enemy's stats, or "".
func stats_path(id: String) -> String:
	return _stats[id].resource_path if id in _stats else ""


## The project's own resource for the enemy, or else one made from these values.
func enemy_data(stats: Dictionary) -> Resource:
	if stats.id in _stats:
		return _stats[stats.id]
	var data := EnemyBrainStats.new()
	for key: String in stats:
		data.set(key, stats[key])
	return data


## A new instance of the enemy's model, or null. One that has clips is preferred.
func model(stats: Dictionary) -> Node3D:
	var lender: Variant = enemy_data(stats).get("animation_model_id")
	var chosen: Node3D
	for model_name: String in [stats.model_id, lender if lender else "", stats.id]:
		var candidate := _instantiate(model_name)
		if candidate and player_of(candidate):
			if chosen:
				chosen.free()
			return candidate
		if chosen == null:
			chosen = candidate
		elif candidate:
			candidate.free()
	return chosen


## The model's AnimationPlayer, if it has one with clips.
static func player_of(node: Node) -> AnimationPlayer:
	for player: AnimationPlayer in node.find_children("", "AnimationPlayer", true, false):
		if player.get_animation_list():
			return player
	return null


## The box round the meshes of a node that is in the tree.
static func bounds_of(node: Node) -> AABB:
	var bounds := AABB()
	for mesh: MeshInstance3D in node.find_children("", "MeshInstance3D", true, false):
		var box := mesh.global_transform * mesh.get_aabb()
		bounds = bounds.merge(box) if bounds.has_surface() else box
	return bounds


func _instantiate(model_name: String) -> Node3D:
	var scene: PackedScene = load(_model_paths[model_name]) if model_name in _model_paths else null
	var node := scene.instantiate() if scene else null
	if node is Node3D:
		return node
	if node:
		node.free()
	return null


## The files of these kinds in a folder and below it, in the order of the kinds.
static func _files_in(folder: String, kinds: Array[String]) -> Array[String]:
	var files: Array[String] = []
	var folders: Array[String] = []
	if folder and DirAccess.dir_exists_absolute(folder):
		folders.append(folder)
	while folders:
		var parent: String = folders.pop_front()
		for entry in ResourceLoader.list_directory(parent):
			(folders if entry.ends_with("/") else files).append(parent.path_join(entry))
	var chosen: Array[String] = []
	for kind in kinds:
		chosen.append_array(files.filter(func(it: String) -> bool: return it.ends_with("." + kind)))
	return chosen
