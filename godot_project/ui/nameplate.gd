extends Node2D
## A name, a health bar and what the brain is doing, drawn over the Node3D that is its parent.

const BAR := Rect2(-32, 0, 64, 6)
const INK := Color("16141f")
const HEALTH := Color("f0584b")
const POISE := Color("ffd75e")
const PHASES: Dictionary[String, Color] = {
	"": Color("c9cddb"),
	"telegraph": Color("ffe066"),
	"windup": Color("ffb347"),
	"active": Color("ff7a6b"),
	"recovery": Color("9be564"),
}

var title := ""
var detail := ""
var phase := ""
## From 0 to 1.
var health := 1.0
var health_color := HEALTH
## From 0 to 1. Below 0 it has no bar.
var poise := -1.0
## Metres above its parent.
var height := 2.0


func _process(_delta: float) -> void:
	if not visible:
		return
	var above: Vector3 = get_parent().global_position + Vector3.UP * height
	position = get_viewport().get_camera_3d().unproject_position(above).round()
	queue_redraw()


func _draw() -> void:
	draw_rect(BAR.grow(2), INK)
	draw_rect(Rect2(BAR.position, BAR.size * Vector2(health, 1)), health_color)
	if poise >= 0:
		var bar := Rect2(BAR.position + Vector2(0, 8), Vector2(BAR.size.x, 3))
		draw_rect(bar.grow(2), INK)
		draw_rect(Rect2(bar.position, bar.size * Vector2(poise, 1)), POISE)
	_write(title, -23 if detail else -7, 15, Color.WHITE)
	_write(detail, -7, 14, PHASES[phase])


func _write(text: String, y: float, size: int, color: Color) -> void:
	var font := ThemeDB.fallback_font
	var at := Vector2(-font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, size).x / 2, y)
	draw_string_outline(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, 6, INK)
	draw_string(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, color)
