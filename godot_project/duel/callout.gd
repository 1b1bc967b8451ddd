extends Label
## A word over a model, which swells and fades. A new one takes the place of the last.

const THEME := preload("res://ui/theme.tres")

var _height: float
var _fade: Tween


## `height` is in metres above the model's feet.
func _init(height: float) -> void:
	_height = height
	name = "Callout"
	theme = THEME
	theme_type_variation = &"LogLine"
	z_index = 1
	add_theme_font_size_override("font_size", 26)


func _process(_delta: float) -> void:
	var above: Vector3 = get_parent().global_position + Vector3.UP * _height
	pivot_offset = size / 2
	position = get_viewport().get_camera_3d().unproject_position(above) - size * Vector2(0.5, 0.8)


func say(word: String, color: Color) -> void:
	text = word
	reset_size()
	modulate = color
	if _fade:
		_fade.kill()
	_fade = create_tween()
	_fade.tween_property(self, "scale", Vector2.ONE, 0.12).from(Vector2.ONE * 1.5)
	_fade.tween_property(self, "modulate:a", 0.0, 0.2).set_delay(0.5)
