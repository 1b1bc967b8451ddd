extends RefCounted
## Draws a track as its layout has it.

const Layout := preload("layout.gd")
const Look := preload("../ui/look.gd")
const PHASES: Dictionary[String, Color] = {
	"telegraph": Color("7a6228"),
	"windup": Color("a86a2c"),
	"active": Color("e5483c"),
	"recovery": Color("3a4763"),
}
## By an event's verb or a row's key. Any other is grey.
const SPANS: Dictionary[String, Color] = {
	"hit": Look.ERROR,
	"cast": Look.VULNERABLE,
	"summon": Look.WARNING,
	"move": Look.GOOD,
	"heal": Look.GOOD,
	"armor": Look.ACCENT,
	"invulnerable": Look.TEXT,
}

var _canvas: Control
var _layout: Layout


func _init(canvas: Control, layout: Layout) -> void:
	_canvas = canvas
	_layout = layout


## What is written at a part's hit. Ticks count from where the part starts.
static func hit_text(part: Dictionary) -> String:
	if not part.lane.record.has("hit_tick"):
		return "misses" if part.lane.has("damage") else ""
	var skipped := roundi((part.start - part.zero) * Engine.physics_ticks_per_second)
	return "hit on tick %d" % (part.lane.record.hit_tick - skipped)


## `held` is the path of what is in hand.
func draw(chosen_row: int, held: String) -> void:
	for part in _layout.parts:
		if part.has("link"):
			_draw_branch(part)
	for part in _layout.parts:
		_draw_bar(part)
		_draw_words(part, part.row == chosen_row)
	for strip in _layout.strips:
		_draw_strip(strip, strip.span.path == held)
	for each in _layout.grips:
		if each.has("x"):
			var place := Rect2(each.x - 2, each.rect.position.y + 1, 4, Layout.BAR_HEIGHT + 4)
			var color := Look.ACCENT if each.path == held else Look.TEXT
			_canvas.draw_style_box(Look.box(color, 0, 0, 2), place)


## `time` is that of the attack in `row`.
func draw_playhead(row: int, time: float) -> void:
	for part in _layout.parts:
		if part.row == row and time <= part.lane.record.end + 1e-6:
			var x := _layout.x_of(maxf(part.zero + time, part.start))
			var top := Vector2(x, part.top + Layout.WORDS_HEIGHT - 2)
			_canvas.draw_line(top, top + Vector2(0, Layout.BAR_HEIGHT + 7), Look.ACCENT, 2)


func write(text: String, left: float, right: float, baseline: float, color: Color) -> void:
	var font := _canvas.get_theme_default_font()
	var at := Vector2(left, baseline)
	if right > left:
		_canvas.draw_string(font, at, text, 0, right - left, Layout.FONT_SIZE, color)


func _draw_branch(part: Dictionary) -> void:
	var x := _layout.x_of(part.start)
	var top: float = _layout.parts[part.after[0]].top
	var from := top + (Layout.WORDS_HEIGHT if top < part.top else 3.0)
	var to: float = part.top + Layout.WORDS_HEIGHT
	_canvas.draw_line(Vector2(x, from), Vector2(x, to), Color(part.lane.color), 2)


func _draw_bar(part: Dictionary) -> void:
	var lane: Dictionary = part.lane
	var over := Layout.start_of(lane, "")
	for phase in PHASES:
		var start := Layout.start_of(lane, phase)
		if phase != "active" or lane.windows.size() < 2:
			_draw_phase(part, start, start + lane.record.timeline[phase], PHASES[phase], phase)
			continue
		_draw_phase(part, start, start + lane.record.timeline[phase], PHASES.windup, "")
		for window: Array in lane.windows:
			_draw_phase(part, window[0], window[1], PHASES.active, phase)
	if lane.record.has("vulnerable_from"):
		var color := Look.VULNERABLE.darkened(0.4)
		_draw_phase(part, lane.record.vulnerable_from, over, color, "vulnerable")
	if lane.record.end > over + 0.05 and not part.has("cut"):
		var middle: float = part.top + Layout.WORDS_HEIGHT + Layout.BAR_HEIGHT / 2
		var from := Vector2(_layout.x_of(part.end), middle)
		var to := Vector2(_layout.x_of(part.zero + lane.record.end), middle)
		_canvas.draw_dashed_line(from, to, Look.DIM)


func _draw_phase(part: Dictionary, from: float, to: float, color: Color, title: String) -> void:
	var left := _layout.x_of(clampf(part.zero + from, part.start, part.end))
	var right := _layout.x_of(clampf(part.zero + to, part.start, part.end))
	var top: float = part.top + Layout.WORDS_HEIGHT
	_canvas.draw_rect(Rect2(left, top, right - left, Layout.BAR_HEIGHT), color)
	if left + _layout.width_of(title) + 10 < right:
		write(title, left + 7, right, top + 15, Color(Look.TEXT, 0.9))


## Over an attack on its own: its hit and its clips. In a combo: its name, and its hit if it fits.
func _draw_words(part: Dictionary, is_chosen: bool) -> void:
	var left := _layout.x_of(part.start) + 6
	var right := _layout.x_of(part.end) - 4 if part.has("cut") else _canvas.size.x
	if _layout.parts.size() == 1:
		_draw_clips(part, _draw_hit(part, 0.0, right))
		return
	var color := Color(part.lane.color)
	var width := minf(_layout.width_of(part.title), right - left)
	if is_chosen:
		_canvas.draw_style_box(
			Look.box(color, 0, 0, 3), Rect2(left - 3, part.top + 1, width + 6, 14)
		)
	write(part.title, left, right, part.top + 12, Look.BACKDROP if is_chosen else color)
	_draw_hit(part, left + width + 6, right)


## Keeps between `least` and `most`. Returns where its mark and its words begin and end.
func _draw_hit(part: Dictionary, least: float, most: float) -> Vector2:
	var record: Dictionary = part.lane.record
	var lands := record.has("hit_tick")
	var tick := 1.0 / Engine.physics_ticks_per_second
	var time: float = record.hit_tick * tick if lands else Layout.start_of(part.lane, "active")
	var x := _layout.x_of(part.zero + time)
	var text := hit_text(part)
	if text.is_empty() or x < least or x > most:
		return Vector2.ZERO
	var color := Look.TEXT if lands else Look.WARNING
	var tip := Vector2(x, part.top + 13)
	_canvas.draw_colored_polygon([tip + Vector2(-4, -7), tip + Vector2(4, -7), tip], color)
	var width := _layout.width_of(text)
	var left := x + 8 if x + 8 + width < most else x - 8 - width
	if left >= least:
		write(text, left, most, tip.y, color)
	return Vector2(minf(left, x - 4), maxf(left + width, x + 4))


## Each clip's name where it starts, as far as there is room beside the hit's words.
func _draw_clips(part: Dictionary, taken: Vector2) -> void:
	var clips: Array = part.lane.record.clips
	for index in clips.size():
		var left := _layout.x_of(clips[index][0])
		var right := _layout.x_of(clips[index + 1][0] if index + 1 < clips.size() else part.end)
		if left < taken.x:
			right = minf(right, taken.x)
		elif left < taken.y:
			left = taken.y + 8
		if left + _layout.width_of(clips[index][1]) + 4 < right:
			write(clips[index][1], left + 1, right, 13, Look.DIM)


## An instant is a diamond. What comes after a follow-up takes over is faint.
func _draw_strip(strip: Dictionary, is_held: bool) -> void:
	var rect: Rect2 = strip.rect
	var color: Color = Look.ACCENT if is_held else SPANS.get(strip.span.kind, Look.DIM)
	color.a = 0.45 if rect.position.x > _layout.x_of(strip.part.end) + 0.5 else 1.0
	if rect.size.x > 0:
		var style := Look.box(Color(color, color.a * 0.35), 0, 0, 2)
		style.border_width_left = 2
		style.border_width_right = 2
		style.border_color = color
		_canvas.draw_style_box(style, rect.grow_individual(1, 0, 1, 0))
	else:
		var middle := rect.get_center()
		var corners := [Vector2(-5, 0), Vector2(0, -6), Vector2(5, 0), Vector2(0, 6)]
		_canvas.draw_colored_polygon(Transform2D(0, middle) * PackedVector2Array(corners), color)
	for pulse: float in strip.span.pulses:
		var x := _layout.x_of(strip.part.zero + pulse)
		_canvas.draw_line(Vector2(x, rect.position.y), Vector2(x, rect.end.y), Color(color, 0.6))
	var ink := color.lerp(Color(Look.TEXT, color.a), 0.5)
	write(strip.span.label, strip.label_left, _canvas.size.x, rect.end.y - 3, ink)
