extends HBoxContainer
## Adds to a list, from a menu of what it can hold, or to a map, by a name.

signal added(path: String, value: Dictionary)

const Entry := preload("entry.gd")
const Look := preload("../ui/look.gd")
const Make := preload("../ui/make.gd")

var _menu := MenuButton.new()
var _entry := Entry.new()
var _field := {}


func _init() -> void:
	alignment = ALIGNMENT_END
	_menu.name = "Add"
	_menu.text = "Add"
	_menu.flat = false
	_menu.icon = Look.icon("add")
	_menu.focus_mode = FOCUS_NONE
	_menu.about_to_popup.connect(_fill_menu)
	_menu.get_popup().index_pressed.connect(_on_picked)
	_entry.placeholder_text = "Type a name to add it"
	_entry.entered.connect(_on_named)
	add_child(Make.wide(_entry))
	add_child(_menu)


func show_field(field: Dictionary, _sheet: Dictionary) -> void:
	_field = field
	_menu.visible = field.kind == "list"
	_entry.visible = field.kind == "map"


func _fill_menu() -> void:
	_menu.get_popup().clear()
	for addition: Array in _field.additions:
		_menu.get_popup().add_item(addition[0])


func _on_picked(index: int) -> void:
	added.emit("%s[%d]" % [_field.path, _field.count], _field.additions[index][1])


func _on_named(member: String) -> void:
	_entry.text = ""
	if member and member not in _field.names:
		added.emit("%s[%s]" % [_field.path, JSON.stringify(member)], {})
