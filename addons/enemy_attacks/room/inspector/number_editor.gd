extends HBoxContainer
## A slider over the usual values, and a box for any other.

signal drag_began
signal dragged(value: float)
## Null for an empty box. What is no number is passed on as text, for the validator to explain.
signal entered(value: Variant)

const Entry := preload("entry.gd")
const Make := preload("../ui/make.gd")
## Where the slider ends if the table sets no near limit, by a part of the field's name.
const USUAL_MOST: Dictionary[String, float] = {
	"spin": 1440,
	"_deg": 720,
	"every": 1,
	"width": 3,
	"health": 200,
	"hp_base": 500,
	"attack_base": 100,
	"detection": 50,
	"_mult": 4,
	"animation_speed": 3,
	"scale": 3,
	"hold": 3,
	"radius": 3,
	"speed": 30,
	"range": 20,
	"reach": 15,
	"travel": 20,
	"knockback": 20,
	"max": 200,
}
const NEAR_LIMIT := 360.0

var _slider := HSlider.new()
var _entry := Entry.new()
var _is_dragging := false


func _init() -> void:
	_slider.name = "Slider"
	_slider.scrollable = false
	_slider.focus_mode = FOCUS_NONE
	_slider.size_flags_vertical = SIZE_SHRINK_CENTER
	_slider.drag_started.connect(_on_drag_started)
	_slider.drag_ended.connect(func(_has_changed: bool) -> void: _is_dragging = false)
	_slider.value_changed.connect(dragged.emit)
	_slider.gui_input.connect(_on_slider_input)
	_entry.custom_minimum_size.x = 58
	_entry.alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_entry.placeholder_text = "unset"
	_entry.entered.connect(_on_entered)
	add_child(Make.wide(_slider))
	add_child(_entry)


static func spell(value: float) -> String:
	return String.num(value, 4).trim_suffix(".0")


func show_field(field: Dictionary, _sheet: Dictionary) -> void:
	var value: float = field.get("value", 0.0)
	_entry.show_text(spell(value) if field.has("value") else "")
	_slider.modulate = Color.WHITE if field.is_written else Color(0.55, 0.58, 0.66)
	if _is_dragging:
		return
	var most: float = field.get("maximum", INF)
	if most > NEAR_LIMIT:
		var parts := USUAL_MOST.keys().filter(_is_part_of.bind(field.key))
		most = USUAL_MOST[parts[0]] if parts else maxf(10, value)
	var least: float = field.get("minimum", 0.0)
	_slider.set_block_signals(true)
	_slider.step = 1.0 if field.kind == "integer" or most > 90 else 0.01 if most <= 5 else 0.05
	_slider.min_value = ceilf(maxf(least, 0) / _slider.step) * _slider.step
	_slider.max_value = most
	_slider.value = value
	_slider.set_block_signals(false)


func _is_part_of(part: String, key: String) -> bool:
	return key == part if part == "max" else part in key


func _on_drag_started() -> void:
	_is_dragging = true
	drag_began.emit()


## A slider whose release went elsewhere would follow the pointer. Locking it makes it let go.
func _on_slider_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if _is_dragging and motion and not motion.button_mask & MOUSE_BUTTON_MASK_LEFT:
		_is_dragging = false
		_slider.editable = false
		_slider.editable = true


func _on_entered(text: String) -> void:
	if text.is_valid_float() and is_finite(text.to_float()):
		entered.emit(text.to_float())
	else:
		entered.emit(text if text else null)
