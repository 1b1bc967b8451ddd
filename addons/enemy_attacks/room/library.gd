extends RefCounted
## The project's stats, models and arenas, from the folders that its settings name.

const SceneFolder := preload("../boss_parts/scene_folder.gd")
const STATS_SETTING := "enemy_attacks/room/stats_folder"
const ARENAS_SETTING := "enemy_attacks/room/arenas_folder"
## A scene comes first: it has the lights and the colliders.
const ARENA_KINDS: Array[String] = ["tscn", "scn", "glb", "gltf", "fbx", "blend", "dae"]

var models := SceneFolder.new(ProjectSettings.get_setting(SceneFolder.MODELS_SETTING))
var arenas := SceneFolder.new(ProjectSettings.get_setting(ARENAS_SETTING), ARENA_KINDS)

var _stats: Dictionary[String, Resource] = {}


func read_stats(native: EnemyAttacksInternalRoom) -> void:
	for path in SceneFolder.files_in(ProjectSettings.get_setting(STATS_SETTING), ["tres", "res"]):
		var data := load(path)
		var id := native.add_stats(data) if data else ""
		if id:
			_stats[id] = data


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
		var candidate := models.instantiate(model_name)
		if candidate and SceneFolder.player_of(candidate):
			if chosen:
				chosen.free()
			return candidate
		if chosen == null:
			chosen = candidate
		elif candidate:
			candidate.free()
	return chosen


## The box round the meshes of a node that is in the tree.
static func bounds_of(node: Node) -> AABB:
	var bounds := AABB()
	for mesh: MeshInstance3D in node.find_children("", "MeshInstance3D", true, false):
		var box := mesh.global_transform * mesh.get_aabb()
		bounds = bounds.merge(box) if bounds.has_surface() else box
	return bounds
