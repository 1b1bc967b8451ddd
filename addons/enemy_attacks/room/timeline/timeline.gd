extends PanelContainer
## A lane for each attack, under one ruler.

signal row_chosen(row: int)
signal drag_began
signal handle_moved(at: String, value: float)
## For a copy of the attack at `row`, or for -1 a plain one.
signal add_pressed(row: int)
signal remove_pressed(at: String)

const Arena := preload("../arena/arena.gd")
const Lane := preload("lane.gd")
const Look := preload("../ui/look.gd")
const Make := preload("../ui/make.gd")
const Session := preload("../session.gd")
const Track := preload("track.gd")
## More lanes than this scroll.
const MOST_SHOWN := 4

## Marks the edits of the drag that is going on.
var gesture := 0

var _arena: Arena
var _list := Make.column([], 2)
var _scroller := Make.scroller(_list)
var _ruler := Make.wide(Control.new())
var _copy := Make.icon_button("Duplicate", _on_copy, "copy", "Duplicate the chosen attack")
var _remove := Make.icon_button("Remove", _on_remove, "remove", "Remove the chosen attack")
var _lanes := []
var _row := 0
var _seconds := 1.0
var _is_dragging := false


func _init(arena: Arena) -> void:
	_arena = arena
	add_theme_stylebox_override("panel", Look.box(Look.PANEL, 10, 6, 0))
	var add := Make.button("Add attack", add_pressed.emit.bind(-1), "add")
	var tools := Make.row([add, _copy, _remove].map(Make.quiet), 0)
	tools.custom_minimum_size.x = Lane.HEAD_WIDTH
	_ruler.draw.connect(_draw_ruler)
	_list.resized.connect(_ruler.queue_redraw)
	add_child(Make.column([Make.row([tools, _ruler], 0), _scroller], 2))


func _process(_delta: float) -> void:
	for row in _list.get_child_count():
		_list.get_child(row).track.playhead = _arena.playhead if row == _arena.row else -1.0


func show_lanes(session: Session, lanes: Array, chosen: int) -> void:
	var has_moved := _row != chosen or lanes.size() != _lanes.size()
	_lanes = lanes
	_row = chosen
	# The scale must not slide away under a handle.
	if not _is_dragging:
		var ends := lanes.map(
			func(it: Dictionary) -> float: return it.get("record", {}).get("end", 0)
		)
		_seconds = maxf(ceilf(ends.max() * 2 + 0.2) / 2, 1.0)
	if _list.get_child_count() != lanes.size():
		Make.clear(_list)
		for row in lanes.size():
			_list.add_child(_new_lane(row))
	for row in lanes.size():
		var problems := session.problems_at(lanes[row].path)
		_list.get_child(row).show_attack(lanes[row], problems, row == chosen, _seconds)
	_scroller.custom_minimum_size.y = mini(lanes.size(), MOST_SHOWN) * (Lane.HEIGHT + 2)
	_remove.disabled = not lanes[chosen].is_written
	_ruler.queue_redraw()
	if has_moved:
		_scroller.set_deferred("scroll_vertical", (chosen - MOST_SHOWN + 2) * (Lane.HEIGHT + 2))


func _new_lane(row: int) -> Lane:
	var lane := Lane.new()
	lane.name = "Lane%d" % row
	lane.chosen.connect(row_chosen.emit.bind(row))
	lane.play_pressed.connect(_arena.demonstrate.bind(row))
	lane.track.scrubbed.connect(func(time: float) -> void: _arena.scrub(row, time))
	lane.track.grabbed.connect(_on_grabbed.bind(row))
	lane.track.released.connect(_on_released.bind(row))
	lane.track.handle_moved.connect(handle_moved.emit)
	return lane


func _on_grabbed(row: int) -> void:
	_is_dragging = true
	drag_began.emit()
	row_chosen.emit(row)


func _on_released(row: int) -> void:
	_is_dragging = false
	row_chosen.emit(row)


func _on_copy() -> void:
	add_pressed.emit(_row)


func _on_remove() -> void:
	remove_pressed.emit(_lanes[_row].path)


func _draw_ruler() -> void:
	if _lanes.is_empty():
		return
	var track: Track = _list.get_child(0).track
	var font := get_theme_default_font()
	var step := 0.5 * ceilf(_seconds / 6)
	for count in floori(_seconds / step - 0.01) + 1:
		var x := track.x_of(count * step)
		var bottom := _ruler.size.y
		_ruler.draw_line(Vector2(x, bottom - 14), Vector2(x, bottom), Look.RAISED.lightened(0.15))
		var text := "%s s" % String.num(count * step, 1).trim_suffix(".0")
		_ruler.draw_string(font, Vector2(x + 4, bottom - 4), text, 0, -1, 11, Look.DIM)
