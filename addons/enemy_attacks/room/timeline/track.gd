extends Control
## The phases of one attack. Drag an edge to move it, or anywhere else to scrub.

signal grabbed
signal released
signal scrubbed(time: float)
signal handle_moved(at: String, value: float)

const Look := preload("../ui/look.gd")
const PHASES: Dictionary[String, Color] = {
	"telegraph": Color("7a6228"),
	"windup": Color("a86a2c"),
	"active": Color("e5483c"),
	"recovery": Color("3a4763"),
}
const BERSERK := "The explosion of an enemy gone berserk. Play it to set that off."
const MARGIN := 8.0
const BAR_TOP := 17.0
const BAR_HEIGHT := 22.0
## Pixels to either side of a handle in which it is grabbed.
const GRIP := 7.0
const FONT_SIZE := 11

## Seconds into the attack, or below 0 while it is not playing.
var playhead := -1.0:
	set(value):
		if value != playhead:
			playhead = value
			queue_redraw()

var _lane := {}
var _seconds := 1.0
var _fault := ""
var _is_held := false
## The handle in hand, as it was when it was grabbed, and the pointer's offset from it.
var _handle := {}
var _grip_offset := 0.0
var _dragged_to := NAN


func _init() -> void:
	name = "Track"
	clip_contents = true


func _gui_input(event: InputEvent) -> void:
	if not event is InputEventMouse or not _has_phases():
		return
	var at: Vector2 = event.position
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		_hold(event.pressed, at)
	elif _is_held and event is InputEventMouseMotion and not _has_left_down(event):
		# The release went elsewhere, as when another window took the focus.
		_hold(false, at)
	elif event is InputEventMouseMotion and _handle:
		_drag_to(_time_at(at.x - _grip_offset), 0.001 if event.shift_pressed else 0.01)
	elif event is InputEventMouseMotion and _is_held:
		scrubbed.emit(clampf(_time_at(at.x), 0, _lane.record.end))
	mouse_default_cursor_shape = CURSOR_HSIZE if _handle or _handle_at(at) else CURSOR_ARROW


func _get_tooltip(at: Vector2) -> String:
	if not _has_phases():
		return _fault
	var handle := _handle_at(at)
	if handle:
		return "Drag to set %s. Shift is finer." % handle.path.get_extension()
	var lines := PHASES.keys().map(
		func(phase: String) -> String: return "%s %.2f s" % [phase, _lane.record.timeline[phase]]
	)
	return "%s\non a dummy that stands %.1f m away" % [", ".join(lines), _lane.distance]


func _draw() -> void:
	if not _has_phases():
		var is_dropped: bool = _lane.get("is_dropped", true)
		var color := Look.ERROR if is_dropped else Look.DIM
		_write(_fault if is_dropped else BERSERK, MARGIN, size.x, size.y / 2 + 4, color)
		return
	var record: Dictionary = _lane.record
	for phase in PHASES:
		_draw_span(start_of(phase), start_of(phase) + record.timeline[phase], PHASES[phase], phase)
	var over: float = start_of("recovery") + record.timeline.recovery
	if record.has("vulnerable_from"):
		_draw_span(record.vulnerable_from, over, Look.VULNERABLE.darkened(0.4), "vulnerable")
	var middle := BAR_TOP + BAR_HEIGHT / 2
	if record.end > over + 0.05:
		draw_dashed_line(Vector2(x_of(over), middle), Vector2(x_of(record.end), middle), Look.DIM)
	_draw_clips(record.clips, over, _draw_hit())
	for handle: Dictionary in _lane.handles:
		var place := Rect2(x_of(start_of(handle.phase)) - 2, BAR_TOP - 2, 4, BAR_HEIGHT + 4)
		var is_held: bool = handle.path == _handle.get("path")
		draw_style_box(Look.box(Look.ACCENT if is_held else Look.TEXT, 0, 0, 2), place)
	if playhead >= 0 and playhead <= record.end + 1e-6:
		var x := x_of(playhead)
		draw_line(Vector2(x, BAR_TOP - 2), Vector2(x, size.y), Look.ACCENT, 2)


func show_attack(lane: Dictionary, seconds: float, fault: String) -> void:
	_lane = lane
	_seconds = seconds
	_fault = fault
	queue_redraw()


func x_of(time: float) -> float:
	return remap(time, 0, _seconds, MARGIN, size.x - MARGIN)


func start_of(phase: String) -> float:
	var start := 0.0
	for earlier: String in PHASES.keys().slice(0, PHASES.keys().find(phase)):
		start += _lane.record.timeline[earlier]
	return start


## What is written at the hit's mark.
func hit_text() -> String:
	return "hit on tick %d" % _lane.record.hit_tick if _lane.record.has("hit_tick") else "misses"


func _hold(is_held: bool, at: Vector2) -> void:
	_is_held = is_held
	_dragged_to = NAN
	_handle = _handle_at(at) if _is_held else {}
	_grip_offset = at.x - x_of(start_of(_handle.phase)) if _handle else 0.0
	(grabbed if _is_held else released).emit()
	if _is_held:
		scrubbed.emit(clampf(_time_at(at.x - _grip_offset), 0, _lane.record.end))


func _has_left_down(event: InputEventMouse) -> bool:
	return event.button_mask & MOUSE_BUTTON_MASK_LEFT != 0


func _has_phases() -> bool:
	return not _lane.get("is_dropped", true) and not _lane.berserk_only


func _time_at(x: float) -> float:
	return remap(x, MARGIN, size.x - MARGIN, 0, _seconds)


## Of two handles in one place, the side that the pointer is on decides.
func _handle_at(at: Vector2) -> Dictionary:
	var nearest := {}
	var least := GRIP
	for handle: Dictionary in _lane.handles if at.y >= BAR_TOP - 3 else []:
		var offset := at.x - x_of(start_of(handle.phase))
		if absf(offset) < least or (offset >= 0 and is_equal_approx(offset, least)):
			nearest = handle
			least = absf(offset)
	return nearest


func _drag_to(time: float, step: float) -> void:
	var times: Array = _handle.times
	var values: Array = _handle.values
	if times[1] > times[0]:
		var value := snappedf(remap(time, times[0], times[1], values[0], values[1]), step)
		value = clampf(value, values[0], values[1])
		if value == _dragged_to:
			return
		_dragged_to = value
		handle_moved.emit(_handle.path, value)
		scrubbed.emit(remap(value, values[0], values[1], times[0], times[1]))


func _draw_span(from: float, to: float, color: Color, title: String) -> void:
	draw_rect(Rect2(x_of(from), BAR_TOP, x_of(to) - x_of(from), BAR_HEIGHT), color)
	if x_of(from) + _width_of(title) + 10 < x_of(to):
		_write(title, x_of(from) + 7, x_of(to), BAR_TOP + 15, Color(Look.TEXT, 0.9))


## Returns where its mark and its words begin and end.
func _draw_hit() -> Vector2:
	var lands: bool = _lane.record.has("hit_tick")
	var tick := 1.0 / Engine.physics_ticks_per_second
	var x := x_of(_lane.record.hit_tick * tick if lands else start_of("active"))
	var color := Look.TEXT if lands else Look.WARNING
	draw_colored_polygon([Vector2(x - 4, 6), Vector2(x + 4, 6), Vector2(x, 13)], color)
	var width := _width_of(hit_text())
	var left := x + 8 if x + 8 + width < size.x else x - 8 - width
	_write(hit_text(), left, size.x, 13, color)
	return Vector2(minf(left, x - 4), maxf(left + width, x + 4))


## Each clip's name where it starts, as far as there is room beside the hit's words.
func _draw_clips(clips: Array, over: float, taken: Vector2) -> void:
	for index in clips.size():
		var left := x_of(clips[index][0])
		var right := x_of(clips[index + 1][0] if index + 1 < clips.size() else over)
		if left < taken.x:
			right = minf(right, taken.x)
		elif left < taken.y:
			left = taken.y + 8
		if left + _width_of(clips[index][1]) + 4 < right:
			_write(clips[index][1], left + 1, right, 13, Look.DIM)


func _write(text: String, left: float, right: float, baseline: float, color: Color) -> void:
	var font := get_theme_default_font()
	draw_string(font, Vector2(left, baseline), text, 0, right - left, FONT_SIZE, color)


func _width_of(text: String) -> float:
	return get_theme_default_font().get_string_size(text, 0, -1, FONT_SIZE).x
