extends RefCounted
## Presses keys as a person would.


static func press(key: Key, is_down: bool):
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_down
	Input.parse_input_event(event)
