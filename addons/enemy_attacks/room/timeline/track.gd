extends Control
## One attack, or a combo of them. Drag an edge or a span to move it, or anywhere else to scrub.

## `path` is that of the event or the field in hand, or "".
signal grabbed(row: int, path: String)
signal released
signal scrubbed(row: int, time: float)
## Numbers of the table, by their paths.
signal moved(numbers: Dictionary)

const Layout := preload("layout.gd")
const Look := preload("../ui/look.gd")
const Painter := preload("painter.gd")
const BERSERK := "The explosion of an enemy gone berserk. Play it to set that off."

var layout := Layout.new()
## Seconds into the attack that is playing.
var playhead := 0.0

var _painter := Painter.new(self, layout)
var _combo := []
var _lanes := []
var _chosen := 0
var _seconds := 1.0
var _fault := ""
## The row that is playing, or -1.
var _playing := -1
## The part and the grip in hand, as they were when they were grabbed.
var _part := {}
var _held := {}
var _grabbed_at := 0.0
var _dragged_to := NAN


func _init() -> void:
	name = "Track"
	clip_contents = true
	resized.connect(_arrange)


func _gui_input(event: InputEvent) -> void:
	if not event is InputEventMouse or not _has_phases():
		return
	var at: Vector2 = event.position
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		accept_event()
		if event.pressed:
			_grab(at)
		else:
			_let_go()
	elif _part and event is InputEventMouseMotion and not _has_left_down(event):
		# The release went elsewhere, as when another window took the focus.
		_let_go()
	elif event is InputEventMouseMotion and _held:
		_drag_by(layout.time_at(at.x) - _grabbed_at, 0.001 if event.shift_pressed else 0.01)
	elif event is InputEventMouseMotion and _part:
		_scrub(layout.part_at(at), at.x)
	var grip := _held if _held else layout.grip_at(at)
	var is_whole: bool = grip and grip.grip.numbers.size() > 1
	mouse_default_cursor_shape = CURSOR_MOVE if is_whole else CURSOR_HSIZE if grip else CURSOR_ARROW


func _get_tooltip(at: Vector2) -> String:
	if not _has_phases():
		return _fault
	var grip: Dictionary = layout.grip_at(at).get("grip", {})
	if grip:
		var action: String = "move it" if grip.numbers.size() > 1 else "set " + grip.key
		return "Drag to %s. Shift is finer." % action
	var part := layout.part_at(at)
	var lane: Dictionary = part.lane
	var lines := Painter.PHASES.keys().map(
		func(phase: String) -> String: return "%s %.2f s" % [phase, lane.record.timeline[phase]]
	)
	if part.start > part.zero:
		lines[0] = "no telegraph as a follow-up"
	var hit := Painter.hit_text(part)
	var dummy := "a dummy that stands %.1f m away" % lane.distance
	return "%s\n%s" % [", ".join(lines), "%s, with %s" % [hit, dummy] if hit else "with " + dummy]


func _draw() -> void:
	if _has_phases():
		_painter.draw(_chosen, _held.get("path", ""))
		_painter.draw_playhead(_playing, playhead)
	elif _combo:
		var is_dropped: bool = _lanes[_combo[0].row].is_dropped
		var color := Look.ERROR if is_dropped else Look.DIM
		_painter.write(
			_fault if is_dropped else BERSERK, Layout.MARGIN, size.x, size.y / 2 + 4, color
		)


func show_combo(combo: Array, lanes: Array, chosen: int, seconds: float, fault: String) -> void:
	_combo = combo
	_lanes = lanes
	_chosen = chosen
	_seconds = seconds
	_fault = fault
	_arrange()


func show_playhead(row: int, time: float) -> void:
	var is_here := _combo.any(func(part: Dictionary) -> bool: return part.row == row)
	if not is_here:
		row = -1
		time = 0
	if row != _playing or time != playhead:
		_playing = row
		playhead = time
		queue_redraw()


func x_of(time: float) -> float:
	return layout.x_of(time)


## Of its first attack, here and below.
func start_of(phase: String) -> float:
	return Layout.start_of(layout.parts[0].lane, phase)


func hit_text() -> String:
	return Painter.hit_text(layout.parts[0])


func _arrange() -> void:
	layout.set_scale(get_theme_default_font(), _seconds, size.x)
	if _has_phases():
		layout.arrange(_combo, _lanes, not _held.is_empty())
	custom_minimum_size.y = layout.height if _has_phases() else 0.0
	queue_redraw()


func _grab(at: Vector2) -> void:
	_held = layout.grip_at(at)
	_part = _held.part if _held else layout.part_at(at)
	_grabbed_at = layout.time_at(at.x)
	grabbed.emit(_part.row, _held.get("path", ""))
	if _held:
		_dragged_to = _held.grip.numbers[0][1]
		scrubbed.emit(_part.row, _held.grip.time)
	else:
		_scrub(_part, at.x)


func _let_go() -> void:
	_part = {}
	_held = {}
	released.emit()


func _scrub(part: Dictionary, x: float) -> void:
	var time: float = maxf(layout.time_at(x), part.start) - part.zero
	scrubbed.emit(part.row, minf(time, part.lane.record.end))


func _drag_by(seconds: float, step: float) -> void:
	var grip: Dictionary = _held.grip
	if grip.scale <= 0:
		return
	var first: float = grip.numbers[0][1]
	var value := clampf(
		snappedf(first + seconds / grip.scale, step), grip.limits[0], grip.limits[1]
	)
	if is_equal_approx(value, _dragged_to):
		return
	_dragged_to = value
	var numbers := {}
	for number: Array in grip.numbers:
		numbers[number[0]] = roundf((number[1] + value - first) * 1e6) / 1e6
	moved.emit(numbers)
	scrubbed.emit(_part.row, grip.time + (value - first) * grip.scale)


func _has_left_down(event: InputEventMouse) -> bool:
	return event.button_mask & MOUSE_BUTTON_MASK_LEFT != 0


func _has_phases() -> bool:
	var lane: Dictionary = _lanes[_combo[0].row] if _combo else {}
	return not lane.get("is_dropped", true) and not lane.berserk_only
