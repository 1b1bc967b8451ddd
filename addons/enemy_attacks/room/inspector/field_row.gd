extends VBoxContainer
## One field: its name, its editor, and under them what the rig and the validator say of it.

## Its heading has been clicked.
signal folded
## It has added the item at this path.
signal added(at: String)

const ListEditor := preload("list_editor.gd")
const Look := preload("../ui/look.gd")
const Make := preload("../ui/make.gd")
const NumberEditor := preload("number_editor.gd")
const Session := preload("../session.gd")
const TextEditor := preload("text_editor.gd")
const NAME_WIDTH := 158
const INDENT := 10
## The kinds of field that head an item of a list or a member of a map.
const HEADINGS: Array[String] = ["item", "member"]

var _session: Session
var _field: Dictionary
var _enemy := ""
var _gesture := 0
var _title: Label
var _editor: Control
var _reset := Make.icon_button("Reset", _write.bind(null), "restart", "Take it out of the file")
var _note := Make.wrapped(Make.label("", Look.DIM, 12))


func _init(session: Session, field: Dictionary) -> void:
	_session = session
	_field = field
	name = field.key.validate_node_name() if field.key else "_"
	add_theme_constant_override("separation", 1)
	_title = Make.clipped(Make.label(field.key))
	_title.size_flags_horizontal = SIZE_FILL
	_title.custom_minimum_size.x = NAME_WIDTH
	var margin := StyleBoxEmpty.new()
	margin.content_margin_left = INDENT * (field.depth + int(field.has("item")))
	_title.add_theme_stylebox_override("normal", margin)
	_title.visible = field.kind not in HEADINGS
	_title.tooltip_text = "%s\n%s" % [field.key, field.get("description", "")]
	_editor = _new_editor()
	_note.name = "Note"
	if field.kind in HEADINGS:
		_reset.name = "Delete"
		_reset.icon = Look.icon("remove")
		_reset.tooltip_text = "Remove it"
	_reset.add_theme_stylebox_override("normal", Look.box(Color.TRANSPARENT, 2, 2))
	for state: String in ["hover", "pressed", "disabled"]:
		_reset.add_theme_stylebox_override(state, Look.box(Look.RAISED, 2, 2))
	add_child(Make.row([_title, _editor, Make.quiet(_reset)], 4))
	add_child(_note)


static func sentence(problem: Dictionary) -> String:
	var message: String = problem.message
	return "%s%s; %s" % [message.left(1).to_upper(), message.substr(1), problem.fix]


static func spell(value: Variant) -> String:
	return NumberEditor.spell(value) if value is float else str(value)


func show_field(field: Dictionary, problems: Array, sheet: Dictionary) -> void:
	_field = field
	_enemy = sheet.stats.id
	_title.add_theme_color_override("font_color", Look.TEXT if field.is_written else Look.DIM)
	# An inherited list can lose an item, since it is replaced whole. A map cannot.
	var is_end: bool = field.path.ends_with("]") and field.kind == "number"
	var is_stat: bool = field.group == "own_stats"
	_reset.disabled = is_end or is_stat or not (field.is_written or field.kind == "item")
	_reset.modulate.a = 0.0 if _reset.disabled else 0.6
	var value: Variant = field.get("value")
	match field.kind:
		"flag", "switch":
			_editor.set_pressed_no_signal(
				value != null if field.kind == "switch" else value == true
			)
			_editor.disabled = field.kind == "switch" and value != null and not field.is_written
		"choice":
			_editor.clear()
			for choice: Array in field.choices:
				_editor.add_item(choice[0])
				_editor.set_item_tooltip(-1, choice[1] if choice[1] else "")
			_editor.select(
				field.choices.find_custom(func(it: Array) -> bool: return it[0] == value)
			)
		"item", "member":
			_editor.text = value
		"color":
			_editor.color = Color.from_string(value if value else "", Color.TRANSPARENT)
		_:
			_editor.show_field(field, sheet)
	var lines := problems.map(sentence)
	var color := Look.severity(problems) if problems else Look.DIM
	if field.missing:
		lines = [_fallback_note(sheet)]
		color = Look.ERROR
	elif field.found and problems.is_empty() and field.kind != "clip_name":
		lines = sheet.clips.filter(_is_found).map(_describe_clip)
	_note.text = "\n".join(lines)
	_note.visible = not lines.is_empty()
	_note.add_theme_color_override("font_color", color)


func show_fold(is_open: bool) -> void:
	_editor.icon = Look.icon("open" if is_open else "closed")


func _new_editor() -> Control:
	var editor: Control
	match _field.kind:
		"flag", "switch":
			editor = Make.switch("", _on_toggled)
			editor.flat = true
			editor.size_flags_horizontal = SIZE_EXPAND | SIZE_SHRINK_END
			return editor
		"choice":
			editor = Make.choice("Choice", [], func(at: int) -> void: _write(_field.choices[at][0]))
			editor.fit_to_longest_item = false
			editor.clip_text = true
		"color":
			editor = ColorPickerButton.new()
			editor.edit_alpha = false
			editor.focus_mode = FOCUS_NONE
			editor.pressed.connect(_begin_gesture)
			editor.color_changed.connect(func(color: Color) -> void: _slide(color.to_html(false)))
		"item", "member":
			editor = Make.button("Fold", folded.emit)
			editor.alignment = HORIZONTAL_ALIGNMENT_LEFT
			editor.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
		"list", "map":
			editor = ListEditor.new()
			editor.added.connect(_add)
		"number", "integer":
			editor = NumberEditor.new()
			editor.drag_began.connect(_begin_gesture)
			editor.dragged.connect(_slide)
			editor.entered.connect(_write)
		_:
			editor = TextEditor.new()
			editor.entered.connect(_write)
			editor.json_entered.connect(
				func(json: String) -> void: _session.edit_json(_enemy, _field.path, json)
			)
	return Make.wide(editor)


func _on_toggled(is_on: bool) -> void:
	if _field.kind == "flag":
		_write(is_on)
	else:
		_write(_field.additions[0][1] if is_on else null)


func _add(at: String, item: Dictionary) -> void:
	_session.edit(_enemy, at, item)
	added.emit(at)


func _write(value: Variant) -> void:
	_session.edit(_enemy, _field.path, value)


func _begin_gesture() -> void:
	_gesture = _session.new_gesture()


func _slide(value: Variant) -> void:
	_session.edit(_enemy, _field.path, value, _gesture)


func _is_found(clip: Dictionary) -> bool:
	return clip.name in _field.found


func _describe_clip(clip: Dictionary) -> String:
	return ("%s, %.2f s. %s" % [clip.name, clip.seconds, clip.note]).strip_edges()


func _fallback_note(sheet: Dictionary) -> String:
	var tokens := "“%s”" % "”, “".join(_field.missing)
	var lack := "The rig has no clip for " + tokens if sheet.clips else "There is no rig with clips"
	var is_timed: bool = sheet.lanes[sheet.row].get("kind", "charge") != "charge"
	if _field.group == "attack" and _field.key == "clip" and is_timed:
		return "%s, so the attack falls back to a %.2f s timer." % [lack, sheet.fallback_seconds]
	return "%s, so a fallback stands in." % lack
