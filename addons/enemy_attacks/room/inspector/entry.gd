extends LineEdit
## A line of text that counts once Enter is pressed or the focus leaves, and only if it has changed.

signal entered(text: String)

var _shown := ""


func _init() -> void:
	name = "Entry"
	select_all_on_focus = true
	text_submitted.connect(release_focus.unbind(1))
	focus_exited.connect(_commit)


func _gui_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		text = _shown
		release_focus()
		accept_event()


## What is being typed is left alone.
func show_text(value: String) -> void:
	if text == _shown or not has_focus():
		text = value
	_shown = value


func _commit() -> void:
	if text != _shown:
		entered.emit(text.strip_edges())
