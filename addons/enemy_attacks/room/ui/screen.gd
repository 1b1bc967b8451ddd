extends Node
## Fits the window to the room, whatever the project's own display settings, and puts them back.

## The room is laid out for this size, and scales down in a smaller window.
const SMALLEST := Vector2(1280, 720)
## In a larger window it gains space up to this size, and then scales up.
const ROOMIEST := Vector2(1600, 900)
const SETTINGS: Dictionary[String, Variant] = {
	"content_scale_mode": Window.CONTENT_SCALE_MODE_DISABLED,
	"content_scale_stretch": Window.CONTENT_SCALE_STRETCH_FRACTIONAL,
	"content_scale_factor": 1.0,
	"unresizable": false,
}

var _before: Dictionary[String, Variant] = {}


func _enter_tree() -> void:
	var window := get_window()
	for setting in SETTINGS:
		_before[setting] = window.get(setting)
		window.set(setting, SETTINGS[setting])
	if window.size.x < SMALLEST.x and window.mode == Window.MODE_WINDOWED:
		window.size = SMALLEST
		if DisplayServer.get_name() != "headless":
			window.move_to_center()
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _exit_tree() -> void:
	for setting in _before:
		get_window().set(setting, _before[setting])


func _process(_delta: float) -> void:
	var window := get_window()
	var factor := clampf(1.0, _fit(window, ROOMIEST), _fit(window, SMALLEST))
	if factor > 0 and not is_equal_approx(factor, window.content_scale_factor):
		window.content_scale_factor = factor


func _fit(window: Window, layout: Vector2) -> float:
	return minf(window.size.x / layout.x, window.size.y / layout.y)
