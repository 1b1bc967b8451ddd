extends ColorRect
## A question over the whole room, which waits for one of its answers.

const Look := preload("look.gd")
const Make := preload("make.gd")
const WIDTH := 480.0

var _title := Make.label("", Look.TEXT, 18)
var _text := Make.wrapped(Make.label("", Look.DIM, 14))
var _entry := LineEdit.new()
var _answers := Make.row([], 8)
var _can_cancel := false


func _init() -> void:
	name = "Dialog"
	color = Color(Look.BACKDROP, 0.8)
	set_anchors_preset(PRESET_FULL_RECT)
	hide()
	_text.custom_minimum_size.x = WIDTH
	_answers.alignment = BoxContainer.ALIGNMENT_END
	_entry.name = "Entry"
	_entry.max_length = 60
	_entry.text_submitted.connect(
		func(_name: String) -> void: _answers.get_child(-1).pressed.emit()
	)
	var centre := CenterContainer.new()
	centre.set_anchors_preset(PRESET_FULL_RECT)
	centre.add_child(Make.panel(Make.column([_title, _text, _entry, _answers], 14), Look.PANEL, 22))
	add_child(centre)


## Esc gives the answer that does nothing, if there is one. No key gets past the question.
func _shortcut_input(event: InputEvent) -> void:
	if visible and event is InputEventKey:
		if event.is_pressed() and event.keycode == KEY_ESCAPE and _can_cancel:
			hide()
		accept_event()


## `answers` gives the call that each button makes, or null. The last is the one suggested.
func ask(title: String, text: String, answers: Dictionary) -> void:
	_title.text = title
	_text.text = text
	_entry.hide()
	_can_cancel = null in answers.values()
	Make.clear(_answers)
	for answer: String in answers:
		_answers.add_child(Make.button(answer, _answer.bind(answers[answer])))
	_answers.get_child(-1).theme_type_variation = "Primary"
	show()


## Calls `then` with the name that is typed.
func ask_name(title: String, text: String, suggested: String, then: Callable) -> void:
	ask(title, text, {"Cancel": null, "OK": func() -> void: then.call(_entry.text.strip_edges())})
	_entry.text = suggested
	_entry.show()
	_entry.grab_focus()
	_entry.select_all()


func is_asking() -> bool:
	return visible


func question() -> String:
	return _text.text


func _answer(action: Variant) -> void:
	hide()
	if action != null:
		action.call()
