@tool
extends VBoxContainer
## Asks for a new enemy's name and preset, shows the guessed clips for correction, and writes it.
##
## It has plain controls only, so that it looks right in the editor and in the enemy room.

## `files` are those that were written, its scene first.
signal made(id: String, files: Array)
signal cancelled

const Maker := preload("maker.gd")
const Preview := preload("preview.gd")
const ATTACK_ROWS := 3
const LONGEST_NAME := 60
const NONE := "(none)"
const ERROR := Color("ff6b61")
const WARNING := Color("ffc04d")

var maker: Maker

## The editor may be scaled up.
var _unit := 1.0
var _name := LineEdit.new()
var _preset := OptionButton.new()
var _summary := _words("Summary")
var _size := SpinBox.new()
var _size_title := Label.new()
var _turned := CheckButton.new()
var _clips := GridContainer.new()
var _preview := Preview.new()
var _playing := _words("Playing")
var _outcome := _words("Outcome")
var _make := Button.new()
var _replace := Button.new()
var _fields := HBoxContainer.new()
var _presets := []
## Each has its `picker` and its `note`, and a pose's also what the core says of that.
var _rows: Array[Dictionary] = []
## The clips that were picked by hand, by row. They outlast a change of preset.
var _picked: Dictionary[String, String] = {}
var _is_confirming := false


func _init(unit := 1.0) -> void:
	_unit = unit
	name = "EnemyForm"
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	add_theme_constant_override("separation", roundi(10 * unit))
	_name.name = "Name"
	_name.max_length = LONGEST_NAME
	_name.select_all_on_focus = true
	_name.text_changed.connect(_follow.unbind(1))
	_name.text_submitted.connect(_on_submitted.unbind(1))
	_preset.name = "Preset"
	_preset.item_selected.connect(_show_preset.unbind(1))
	_size.name = "Size"
	_size.custom_minimum_size.x = 100 * unit
	_size.allow_greater = true
	_size.value_changed.connect(_follow.unbind(1))
	_turned.name = "Turned"
	_turned.toggled.connect(_on_turned)
	_preview.custom_minimum_size = Vector2(250, 330) * unit
	_preview.size_flags_vertical = SIZE_SHRINK_BEGIN
	_playing.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_clips.columns = 3
	var head := _filled(GridContainer.new(), [_title("Name"), _name, _title("Preset"), _preset])
	head.columns = 2
	_filled(head, [Control.new(), _summary, _size_title])
	head.add_child(_filled(HBoxContainer.new(), [_size, _turned]))
	var left := _filled(VBoxContainer.new(), [head, HSeparator.new(), _clips])
	left.custom_minimum_size.x = 600 * unit
	left.size_flags_horizontal = SIZE_EXPAND_FILL
	_filled(_fields, [left, _filled(VBoxContainer.new(), [_preview, _playing])])
	_fields.size_flags_vertical = SIZE_EXPAND_FILL
	var cancel := Button.new()
	cancel.name = "Cancel"
	cancel.text = "Cancel"
	cancel.pressed.connect(cancelled.emit)
	_make.name = "Make"
	_make.text = "Make"
	_make.pressed.connect(_on_make_pressed)
	# Apart from Make, so that a double click replaces nothing.
	_replace.name = "Replace"
	_replace.text = "Replace"
	_replace.pressed.connect(_write)
	for button: Button in [_replace, cancel, _make]:
		button.custom_minimum_size.x = 90 * unit
		button.size_flags_vertical = SIZE_SHRINK_END
	_outcome.custom_minimum_size.x = 600 * unit
	_filled(self, [_fields, _filled(HBoxContainer.new(), [_outcome, _replace, cancel, _make])])


## Starts over on a source, as [Maker] takes it. The form must be in the tree.
func open(path: String, table := "") -> void:
	maker = Maker.new(path, table)
	var source := maker.source
	_preview.take(source)
	_picked.clear()
	_name.text = maker.id
	_fields.visible = maker.fault.is_empty()
	if maker.fault:
		_show_outcome()
		return
	var chosen: String = _preset.text
	_presets = maker.native.presets()
	_preset.clear()
	for preset: Dictionary in _presets:
		_preset.add_item(preset.name)
		_preset.set_item_tooltip(-1, preset.summary)
	_preset.select(
		maxi(_presets.find_custom(func(it: Dictionary) -> bool: return it.name == chosen), 0)
	)
	source.fit(maker.native.guess(_preset.text, source.clips).poses[0].get("clip", ""))
	_preview.frame(source)
	_size_title.text = "Tile" if source.is_sprite() else "Height"
	_size.set_block_signals(true)
	_size.step = 1.0 if source.is_sprite() else 0.01
	_size.min_value = _size.step
	_size.suffix = "px" if source.is_sprite() else "m"
	_size.value = source.size
	_size.editable = source.get("is_body") != true
	_size.set_block_signals(false)
	_turned.text = "It faces left" if source.is_sprite() else "It has its back to me"
	_turned.set_pressed_no_signal(false)
	_show_preset()
	_name.grab_focus()


func _show_preset() -> void:
	var preset: Dictionary = _presets[_preset.selected]
	var guesses := maker.native.guess(preset.name, maker.source.clips)
	_summary.text = preset.summary
	_rows.clear()
	for child in _clips.get_children():
		child.free()
	for pose: Dictionary in guesses.poses:
		_add_row(pose.purpose.capitalize(), pose.get("clip", "")).merge(pose)
	for place in ATTACK_ROWS:
		var clip: String = guesses.attacks[place] if place < guesses.attacks.size() else ""
		_add_row("Attack %d" % (place + 1), clip).is_needed = place == 0
	_follow()
	_play(_clip_of(_rows[0]))


func _add_row(title: String, guess: String) -> Dictionary:
	var row := {"picker": OptionButton.new(), "note": _words(title + " note")}
	var picker: OptionButton = row.picker
	picker.name = title
	picker.fit_to_longest_item = false
	picker.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	picker.custom_minimum_size.x = 280 * _unit
	for clip: String in [NONE] + Array(maker.source.clips):
		picker.add_item(clip)
	picker.select(maker.source.clips.find(_picked.get(title, guess)) + 1)
	# A pose that is left out would be guessed again in the game.
	picker.set_item_disabled(0, guess != "" and not title.begins_with("Attack"))
	picker.item_selected.connect(_on_picked.bind(row).unbind(1))
	picker.mouse_entered.connect(func() -> void: _play(_clip_of(row)))
	row.note.autowrap_mode = TextServer.AUTOWRAP_OFF
	row.note.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_filled(_clips, [_title(title), picker, row.note])
	_rows.append(row)
	return row


## Takes in the choices, and shows what comes of them.
func _follow() -> void:
	maker.id = _name.text.strip_edges()
	maker.preset = _presets[_preset.selected].name
	maker.source.size = _size.value
	maker.clips = {}
	maker.attacks = []
	for row in _rows:
		var clip := _clip_of(row)
		_say(row.note, "Not found" if clip.is_empty() and row.is_needed else "", ERROR)
		if clip and row.has("token"):
			maker.clips[row.token] = clip
		elif clip:
			maker.attacks.append(clip)
	var plan := maker.plan()
	var attacks := _rows.slice(-ATTACK_ROWS).filter(_clip_of)
	for place in attacks.size():
		var words := _describe(plan.measured[place], plan.attacks[place])
		_say(
			attacks[place].note,
			words if words else "No blow seen: usual timing",
			null if words else WARNING
		)
	_is_confirming = false
	_show_outcome()


func _describe(measured: Dictionary, attack: Dictionary) -> String:
	if measured.has("frames"):
		return "Hits on frames %d to %d" % attack.active_frames
	if not measured.has("swing"):
		return ""
	var times := [attack.windup_frac * measured.seconds, attack.damage_end_frac * measured.seconds]
	if not attack.has("hit_reach"):
		return "Shoots at %.2f s" % times[0]
	return "Hits %.2f to %.2f s, reach %.1f m" % (times + [attack.hit_reach])


func _show_outcome() -> void:
	var objection := maker.objection()
	_make.disabled = objection != "" or _is_confirming
	_replace.visible = _is_confirming
	if objection:
		_say(_outcome, objection, ERROR)
	elif _is_confirming:
		var question := "Already there: %s. Replace, or choose another name."
		_say(_outcome, question % ", ".join(maker.conflicts()), WARNING)
	else:
		_say(
			_outcome,
			"Writes %s, and an entry in %s." % [", ".join(maker.files()), maker.table_path]
		)


func _on_make_pressed() -> void:
	if maker.conflicts():
		_is_confirming = true
		_show_outcome()
	else:
		_write()


func _write() -> void:
	var fault := maker.write()
	if fault:
		_say(_outcome, "Nothing was written: %s." % fault, ERROR)
	else:
		made.emit(maker.id, maker.files())


func _on_submitted() -> void:
	if not _make.disabled:
		_on_make_pressed()


func _on_picked(row: Dictionary) -> void:
	_picked[row.picker.name] = _clip_of(row)
	_follow()
	_play(_clip_of(row))


func _on_turned(is_on: bool) -> void:
	maker.source.is_turned = is_on
	_follow()
	_play(_clip_of(_rows[0]))


func _play(clip: String) -> void:
	maker.source.play(clip)
	_playing.text = clip if clip else _playing.text if maker.source.clips else "It has no clips"


func _clip_of(row: Dictionary) -> String:
	return maker.source.clips[row.picker.selected - 1] if row.picker.selected > 0 else ""


func _title(text: String) -> Label:
	var title := Label.new()
	title.text = text
	title.custom_minimum_size.x = 70 * _unit
	return title


static func _words(title: String) -> Label:
	var words := Label.new()
	words.name = title
	words.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	words.size_flags_horizontal = SIZE_EXPAND_FILL
	words.custom_minimum_size.x = 200
	return words


static func _say(label: Label, text: String, color: Variant = null) -> void:
	label.text = text
	label.remove_theme_color_override("font_color")
	if color != null:
		label.add_theme_color_override("font_color", color)


static func _filled(parent: Control, children: Array) -> Control:
	for child: Control in children:
		parent.add_child(child)
	return parent
