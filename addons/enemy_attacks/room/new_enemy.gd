extends ColorRect
## The "Make Enemy" form over the whole room, under a menu of the project's models.

signal made(id: String)
signal cancelled

const Form := preload("../maker/form.gd")
const Look := preload("ui/look.gd")
const Make := preload("ui/make.gd")
const SceneFolder := preload("../boss_parts/scene_folder.gd")
const FILE_KINDS: Array[String] = ["glb", "gltf", "fbx", "blend", "dae"]

var _form := Form.new()
var _models := Make.choice("Model", [], _on_model_chosen)
var _paths := []
var _table := ""


func _init() -> void:
	name = "NewEnemy"
	color = Color(Look.BACKDROP, 0.8)
	set_anchors_preset(PRESET_FULL_RECT)
	hide()
	_models.fit_to_longest_item = false
	_models.clip_text = true
	_form.made.connect(_on_made.unbind(1))
	_form.cancelled.connect(_cancel)
	_form.find_child("Make", true, false).theme_type_variation = "Primary"
	var head := Make.row([Make.label("New enemy from", Look.TEXT, 18), Make.wide(_models)], 12)
	var centre := CenterContainer.new()
	centre.set_anchors_preset(PRESET_FULL_RECT)
	centre.add_child(Make.panel(Make.column([head, _form], 14), Look.PANEL, 22))
	add_child(centre)


## Before the field that has the focus, which would keep Esc for itself.
func _input(event: InputEvent) -> void:
	if visible and event.is_action_pressed("ui_cancel"):
		_cancel()
		accept_event()


func _shortcut_input(_event: InputEvent) -> void:
	if visible:
		accept_event()


## The entry will go into the table at `table`.
func open(table: String) -> void:
	_table = table
	var found := {}
	var folder: String = ProjectSettings.get_setting(SceneFolder.MODELS_SETTING)
	for path in (
		SceneFolder.files_in(folder, SceneFolder.MODEL_KINDS)
		+ SceneFolder.files_in("res://", FILE_KINDS)
	):
		if not path.begins_with("res://addons/enemy_attacks/"):
			found[path] = true
	_paths = found.keys() + [""]
	_models.clear()
	for path: String in _paths:
		_models.add_item(path.trim_prefix("res://") if path else "A stand-in, with no model")
	show()
	_on_model_chosen(0)


func _on_model_chosen(index: int) -> void:
	_form.open(_paths[index], _table)


func _on_made(id: String) -> void:
	hide()
	made.emit(id)


func _cancel() -> void:
	hide()
	cancelled.emit()
