@tool
extends RefCounted
## Turns a source and a few choices into an enemy's scene, stats and entry.

const ModelSource := preload("model_source.gd")
const Source := preload("source.gd")
const SpriteSource := preload("sprite_source.gd")
const STATS_SCRIPT := "res://addons/enemy_attacks/enemy_brain_stats.gd"
const FOLDER_SETTINGS: Array[String] = [
	"enemy_attacks/room/scenes_folder", "enemy_attacks/room/stats_folder"
]

var source: Source
var native := EnemyAttacksInternalMaker.new()
var table_path := ""
## Why nothing can be made of this source, or "".
var fault := ""
var id := ""
var preset := ""
## The name of the clip for each token, and those of its attacks.
var clips := {}
var attacks := []


## `path` is a model, a scene or a SpriteFrames, or "" for a stand-in. An empty `table` is the
## project's own.
func _init(path: String, table := "") -> void:
	source = _open(path)
	var setting := "enemy_attacks/" + ("logics_path" if source.is_sprite() else "table_path")
	table_path = table if table else ProjectSettings.get_setting_with_override(setting)
	fault = source.fault
	for needed: String in FOLDER_SETTINGS + ([] if table else [setting]):
		if fault.is_empty() and not ProjectSettings.get_setting(needed):
			fault = "The project setting %s is empty, so there is nowhere to write." % needed
	if fault.is_empty():
		fault = native.open(table_path, source.is_sprite())
	id = path.get_file().get_basename().to_snake_case() if path else "enemy"


## The name of an enemy's files, without their folder or their extension.
static func file_name(of_id: String) -> String:
	var stem := of_id.to_snake_case().validate_filename().replace(".", "_")
	return stem if stem else "enemy"


static func scene_path(of_id: String) -> String:
	return ProjectSettings.get_setting(FOLDER_SETTINGS[0]).path_join(file_name(of_id) + ".tscn")


static func stats_path(of_id: String) -> String:
	return ProjectSettings.get_setting(FOLDER_SETTINGS[1]).path_join(file_name(of_id) + ".tres")


func files() -> Array:
	return [scene_path(id)] + ([] if source.is_sprite() else [stats_path(id)])


## What would be replaced, in words.
func conflicts() -> Array:
	var entry := "the entry “%s” of %s" % [id, table_path]
	return files().filter(FileAccess.file_exists) + ([entry] if native.has_entry(id) else [])


## Why these choices cannot be written, or "".
func objection() -> String:
	if fault:
		return fault
	if id.is_empty():
		return "It needs a name."
	if source.path in files():
		return (
			"Its scene would replace %s, which it is made from. Choose another name." % source.path
		)
	return ""


## Its `entry` as JSON, that entry's `attacks`, its `stats`, and what was `measured` of each attack.
func plan() -> Dictionary:
	var measured := attacks.map(source.attack)
	var recipe := source.body().merged({"id": id, "clips": clips, "attacks": measured})
	return native.plan(preset, JSON.stringify(recipe)).merged({"measured": measured})


## Writes everything, over whatever is there. Returns why it could not, or "".
func write() -> String:
	if objection():
		return objection()
	var planned := plan()
	var texts := {scene_path(id): source.scene_text(id, stats_path(id), clips)}
	if not source.is_sprite():
		texts[stats_path(id)] = _stats_text(planned.stats)
	return native.write(id, planned.entry, texts)


func _stats_text(stats: Dictionary) -> String:
	var text := '[gd_resource type="Resource" script_class="EnemyBrainStats" format=3]\n\n'
	text += Source.line('[ext_resource type="Script" path=%s id="script"]', [STATS_SCRIPT])
	text += '\n[resource]\nscript = ExtResource("script")\n'
	stats.model_id = source.path.get_file().get_basename()
	for key: String in ["id", "model_id", "attack_range", "collision_radius"]:
		text += Source.line(key + " = %s", [stats[key]])
	return text


static func _open(path: String) -> Source:
	var file := load(path) if path and ResourceLoader.exists(path) else null
	if file is SpriteFrames:
		return SpriteSource.new(path, file)
	var root: Node = file.instantiate() if file is PackedScene else null
	var is_flat := root != null and not root is Node3D
	for sprite: Node in [root] + root.find_children("*", "", true, false) if is_flat else []:
		if sprite is AnimatedSprite2D and sprite.sprite_frames:
			var of_sprite := SpriteSource.new(path, sprite.sprite_frames)
			root.free()
			return of_sprite
	var is_lacking := path != "" and root == null
	var of_model := ModelSource.new(path, root)
	if is_lacking:
		of_model.fault = "%s cannot be loaded as a model, a scene or a SpriteFrames." % path
	return of_model
