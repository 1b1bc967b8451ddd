extends PanelContainer
## A lane for each attack or combo, under one ruler.

signal row_chosen(row: int)
## An event or a field of the chosen row has been grabbed.
signal field_chosen(at: String)
signal drag_began
signal drag_ended
signal moved(numbers: Dictionary)
## For a copy of the attack at `row`, or for -1 a plain one.
signal add_pressed(row: int)
signal remove_pressed(at: String)
signal replay_chosen(replay: EnemyAttacksInternalReplay)

const Arena := preload("../arena/arena.gd")
const Lane := preload("lane.gd")
const Layout := preload("layout.gd")
const Look := preload("../ui/look.gd")
const Make := preload("../ui/make.gd")
const Session := preload("../session.gd")
const Track := preload("track.gd")
## Lanes of more pixels than this scroll.
const TALLEST := 230.0
## A boss needs more of the window for its picture.
const TALLEST_FOR_A_BOSS := 150.0

## Marks the edits of the drag that is going on.
var gesture := 0

var _arena: Arena
var _native: EnemyAttacksInternalRoom
var _list := Make.column([], 2)
var _scroller := Make.scroller(_list)
var _ruler := Make.wide(Control.new())
var _copy := Make.icon_button("Duplicate", _on_copy, "copy", "Duplicate the chosen attack")
var _remove := Make.icon_button("Remove", _on_remove, "remove", "Remove the chosen attack")
var _lanes := []
var _combos := []
var _row := 0
var _seconds := 1.0
var _is_dragging := false
var _tallest := TALLEST


func _init(arena: Arena) -> void:
	_arena = arena
	add_theme_stylebox_override("panel", Look.box(Look.PANEL, 10, 6, 0))
	var add := Make.button("Add attack", add_pressed.emit.bind(-1), "add")
	var tools := Make.row([add, _copy, _remove].map(Make.quiet), 0)
	tools.custom_minimum_size.x = Lane.HEAD_WIDTH
	_ruler.draw.connect(_draw_ruler)
	_list.resized.connect(_ruler.queue_redraw)
	_list.minimum_size_changed.connect(_fit_scroller)
	add_child(Make.column([Make.row([tools, _ruler], 0), _scroller], 2))


func _process(_delta: float) -> void:
	for lane: Lane in _list.get_children():
		lane.track.show_playhead(_arena.row, _arena.playhead)
		lane.badge.show_verdict(_native.verdict(lane.get_index()))


func show_lanes(session: Session, sheet: Dictionary) -> void:
	var has_moved: bool = _row != sheet.row or sheet.combos.size() != _combos.size()
	_lanes = sheet.lanes
	_combos = sheet.combos
	_row = sheet.row
	_native = session.native
	var firsts := _combos.map(func(combo: Array) -> String: return _lanes[combo[0].row].id)
	_native.judge(sheet.stats.id, _arena.director.difficulty, firsts)
	_tallest = TALLEST_FOR_A_BOSS if sheet.has("boss") else TALLEST
	_fit_scroller()
	# The scale must not slide away under a handle.
	if not _is_dragging:
		_seconds = maxf(ceilf(_combos.map(Layout.end_of.bind(_lanes)).max() * 2 + 0.2) / 2, 1.0)
	if _list.get_child_count() != _combos.size():
		_is_dragging = false
		Make.clear(_list)
		for place in _combos.size():
			_list.add_child(_new_lane(place))
	for place in _combos.size():
		var problems := []
		for part: Dictionary in _combos[place]:
			problems += session.problems_at(_lanes[part.row].place)
		_list.get_child(place).show_combo(_combos[place], _lanes, problems, _row, _seconds)
	var chosen: Dictionary = _lanes[_row]
	_copy.disabled = chosen.is_generated
	_remove.disabled = not chosen.is_written
	_remove.tooltip_text = (
		"Remove this enemy's changes to it" if chosen.is_inherited else "Remove the chosen attack"
	)
	_ruler.queue_redraw()
	if has_moved and not _is_dragging:
		get_tree().process_frame.connect(_show_chosen, CONNECT_ONE_SHOT | CONNECT_REFERENCE_COUNTED)


func _new_lane(place: int) -> Lane:
	var lane := Lane.new()
	lane.name = "Lane%d" % place
	lane.chosen.connect(func() -> void: row_chosen.emit(_combos[place][0].row))
	lane.play_pressed.connect(_play.bind(place))
	lane.badge.pressed.connect(_ask_for_replay.bind(place))
	lane.track.scrubbed.connect(_arena.scrub)
	lane.track.grabbed.connect(_on_grabbed)
	lane.track.released.connect(_on_released)
	lane.track.moved.connect(moved.emit)
	return lane


func _play(place: int) -> void:
	_arena.demonstrate(_combos[place][0].row, Layout.end_of(_combos[place], _lanes))


func _ask_for_replay(place: int) -> void:
	var replay := _native.replay_of(place)
	if replay:
		replay_chosen.emit(replay)


func _fit_scroller() -> void:
	_scroller.custom_minimum_size.y = minf(_list.get_combined_minimum_size().y, _tallest)


## Once the lanes have their sizes.
func _show_chosen() -> void:
	var is_first := func(combo: Array) -> bool: return combo[0].row == _row
	var place := _combos.find_custom(is_first)
	if place >= 0:
		var lane: Lane = _list.get_child(place)
		_scroller.ensure_control_visible(lane)
		# Of a lane that is too tall, the top matters most.
		_scroller.scroll_vertical = mini(_scroller.scroll_vertical, int(lane.position.y))


func _on_grabbed(row: int, at: String) -> void:
	_is_dragging = true
	drag_began.emit()
	row_chosen.emit(row)
	if at:
		field_chosen.emit(at)


func _on_released() -> void:
	_is_dragging = false
	drag_ended.emit()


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
