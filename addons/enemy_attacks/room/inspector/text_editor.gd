extends HBoxContainer
## Text, clip tokens or JSON. Clips and names can also be picked from a list.

## Null for an empty box.
signal entered(value: Variant)
signal json_entered(json: String)

const Entry := preload("entry.gd")
const Look := preload("../ui/look.gd")
const Make := preload("../ui/make.gd")
const LONGEST_NOTE := 80
## The kinds of field that are typed with commas between their items.
const LISTS: Array[String] = ["clips", "words"]

var _entry := Entry.new()
var _picker := MenuButton.new()
var _field := {}
var _sheet := {}


func _init() -> void:
	_entry.entered.connect(_on_entered)
	_picker.name = "Picker"
	_picker.flat = false
	_picker.icon = Look.icon("open")
	_picker.focus_mode = FOCUS_NONE
	_picker.about_to_popup.connect(_fill_picker)
	_picker.get_popup().index_pressed.connect(_on_picked)
	add_child(Make.wide(_entry))
	add_child(_picker)


func show_field(field: Dictionary, sheet: Dictionary) -> void:
	_field = field
	_sheet = sheet
	var value: Variant = field.get("value", "")
	if field.kind in LISTS:
		value = ", ".join(value) if value else ""
	elif not value is String:
		value = JSON.stringify(value, "", false)
	_entry.show_text(value)
	_entry.placeholder_text = field.found[0] if field.kind == "clip_name" and field.found else ""
	_entry.tooltip_text = value if value.length() > 24 else ""
	_entry.add_theme_color_override("font_color", Look.ERROR if field.missing else Look.TEXT)
	_picker.visible = field.kind in ["clip", "clips", "clip_name"] or not field.names.is_empty()
	_picker.disabled = field.names.is_empty() and sheet.clips.is_empty()


func _fill_picker() -> void:
	var menu := _picker.get_popup()
	menu.clear()
	if _field.names:
		for each: String in _field.names:
			menu.add_item(each)
			menu.set_item_metadata(-1, each)
		return
	for clip: Dictionary in _sheet.clips:
		var note := Make.shortened(clip.note, LONGEST_NOTE)
		menu.add_radio_check_item(
			("%s   %.2f s   %s" % [clip.name, clip.seconds, note]).strip_edges()
		)
		menu.set_item_checked(-1, clip.name in _field.found)
		menu.set_item_tooltip(-1, clip.note)
		menu.set_item_metadata(-1, clip.name if _field.kind == "clip_name" else clip.token)


func _on_picked(index: int) -> void:
	var token: String = _picker.get_popup().get_item_metadata(index)
	var lane: Dictionary = _sheet.lanes[_sheet.row]
	if _field.kind in LISTS:
		entered.emit(_field.get("value", []) + [token])
	elif _field.path == lane.path + ".clip" and lane.get("kind") == "charge":
		entered.emit(token.trim_suffix("_st").trim_suffix("_lp").trim_suffix("_ed"))
	else:
		entered.emit(token)


func _on_entered(text: String) -> void:
	if text.is_empty():
		entered.emit(null)
	elif _field.kind in LISTS:
		entered.emit(
			Array(text.split(",", false)).map(func(it: String) -> String: return it.strip_edges())
		)
	elif (
		_field.kind == "json"
		and (text.left(1) in ["{", "["] or _field.key not in ["note", "notes"])
	):
		json_entered.emit(text)
	else:
		entered.emit(text)
