extends RefCounted
## The project's stats, enemy scenes, models and arenas, from the folders that its settings name.

const SceneFolder := preload("../boss_parts/scene_folder.gd")
const SpriteModel := preload("arena/sprite_model.gd")
const STATS_SETTING := "enemy_attacks/room/stats_folder"
const SCENES_SETTING := "enemy_attacks/room/scenes_folder"
const ARENAS_SETTING := "enemy_attacks/room/arenas_folder"
## A scene comes first: it has the lights and the colliders.
const ARENA_KINDS: Array[String] = ["tscn", "scn", "glb", "gltf", "fbx", "blend", "dae"]
const SCENE_KINDS: Array[String] = ["tscn", "scn"]
const STATS_KINDS: Array[String] = ["tres", "res"]

var models := SceneFolder.new(ProjectSettings.get_setting(SceneFolder.MODELS_SETTING))
var arenas := SceneFolder.new(ProjectSettings.get_setting(ARENAS_SETTING), ARENA_KINDS)
## A scene to look in for stats, beside those of the folders.
var given_scene := ""
## For each copy that has no files yet, the enemy whose files it uses.
var originals := {}

var _stats: Dictionary[String, Resource] = {}
## The scene that is one enemy and nothing more, by its id.
var _scenes: Dictionary[String, String] = {}


func read_stats(native: EnemyAttacksInternalRoom) -> void:
	native.clear_stats()
	_stats.clear()
	_scenes.clear()
	for path in _files(STATS_SETTING, STATS_KINDS):
		_add(native, load(path))
	var scenes := {given_scene: true} if ResourceLoader.exists(given_scene) else {}
	for setting: String in [SCENES_SETTING, STATS_SETTING, SceneFolder.MODELS_SETTING]:
		for path in _files(setting, SCENE_KINDS):
			scenes[path] = true
	for path: String in scenes:
		# Reading a scene's text is much quicker than loading all that it shows.
		if path.ends_with(".scn") or "enemy_data" in FileAccess.get_file_as_string(path):
			_read_scene(native, load(path))


## The enemy's own stats resource, or that of the enemy that it is a copy of, or null.
func stats_of(id: String) -> Resource:
	return _stats.get(originals.get(id, id))


## The path of the enemy's own scene, or of its original's, or "".
func scene_of(id: String) -> String:
	return _scenes.get(originals.get(id, id), "")


## The project's own resource for the enemy if that has these values, or else one that has.
func enemy_data(stats: Dictionary) -> Resource:
	var own := stats_of(stats.id)
	var data := own if own else EnemyBrainStats.new()
	for key: String in stats:
		var old: Variant = data.get(key)
		if old != null and str(old).trim_suffix(".0") != str(stats[key]).trim_suffix(".0"):
			data = data.duplicate() if data == own else data
			data.set(key, stats[key])
	return data


## A new instance of the enemy's model, or null. One that has clips is preferred.
func model(stats: Dictionary) -> Node3D:
	var chosen := _look_of(scene_of(stats.id))
	if chosen and (chosen is SpriteModel or SceneFolder.player_of(chosen) or stats.model_id):
		return chosen
	if chosen:
		chosen.free()
		chosen = null
	var lender: Variant = enemy_data(stats).get("animation_model_id")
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


## A sentence for each folder that has nothing, where the project has chosen it or needs it.
func notices() -> Array[String]:
	var lines: Array[String] = []
	var folders := [
		[STATS_SETTING, "stats", STATS_KINDS + SCENE_KINDS, _stats.is_empty()],
		[SceneFolder.MODELS_SETTING, "models", SceneFolder.MODEL_KINDS, _scenes.is_empty()],
		[SCENES_SETTING, "enemy scenes", SCENE_KINDS, false],
		[ARENAS_SETTING, "arenas", ARENA_KINDS, false],
	]
	for folder: Array in folders:
		var path: String = ProjectSettings.get_setting(folder[0])
		var is_chosen: bool = path != "" and path != ProjectSettings.property_get_revert(folder[0])
		var is_bare := _files(folder[0], folder[2]).is_empty()
		if folder[0] == STATS_SETTING and folder[3] or is_bare and (is_chosen or folder[3]):
			lines.append("There are no %s in %s." % [folder[1], describe_folder(folder[0])])
	return lines


## A folder of the settings, and where to change it.
static func describe_folder(setting: String) -> String:
	var path: String = ProjectSettings.get_setting(setting)
	var lack := "" if DirAccess.dir_exists_absolute(path) else ", which does not exist"
	return "%s (the project setting %s)" % [path + lack if path else "any folder", setting]


## The box round the meshes of a node that is in the tree.
static func bounds_of(node: Node) -> AABB:
	var bounds := AABB()
	for mesh: MeshInstance3D in node.find_children("", "MeshInstance3D", true, false):
		var box := mesh.global_transform * mesh.get_aabb()
		bounds = bounds.merge(box) if bounds.has_surface() else box
	return bounds


func _add(native: EnemyAttacksInternalRoom, data: Resource) -> void:
	if data == null:
		return
	var is_text := data.resource_path.get_slice("::", 0).get_extension() in ["tres", "tscn"]
	var editable := PackedStringArray()
	for property: Dictionary in data.get_property_list() if is_text else []:
		if property.usage & PROPERTY_USAGE_STORAGE:
			editable.append(property.name)
	var id := native.add_stats(data, editable)
	if id:
		_stats[id] = data


func _read_scene(native: EnemyAttacksInternalRoom, scene: PackedScene) -> void:
	var state := scene.get_state() if scene else null
	for node in state.get_node_count() if state else 0:
		for property in state.get_node_property_count(node):
			var data: Variant = state.get_node_property_value(node, property)
			if state.get_node_property_name(node, property) != "enemy_data" or not data is Resource:
				continue
			var id := str(data.get("id"))
			if id not in _stats:
				_add(native, data)
			# An instance with stats of its own is one enemy of a level.
			var is_brain := (
				state.get_node_path(node, true) == ^"." and not state.get_node_instance(node)
			)
			if is_brain and _stats.get(id) == data:
				_scenes.get_or_add(id, scene.resource_path)


## What an enemy's scene shows, without its body or the game's scripts. Null if that is nothing.
static func _look_of(path: String) -> Node3D:
	var body: Node = load(path).instantiate() if path else null
	if body == null:
		return null
	if SpriteModel.brain_of(body):
		return SpriteModel.new(body)
	var look: Node3D
	if body is Node3D and body.find_children("", "MeshInstance3D", true, false):
		look = Node3D.new()
		body.replace_by(look)
		for node in look.find_children("*", "", true, false):
			node.set_script(null)
	body.free()
	return look


static func _files(setting: String, kinds: Array) -> Array[String]:
	var typed: Array[String] = []
	typed.assign(kinds)
	return SceneFolder.files_in(ProjectSettings.get_setting(setting), typed)
