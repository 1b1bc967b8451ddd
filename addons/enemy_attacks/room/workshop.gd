extends HBoxContainer
## One archetype's room: the fight, its timeline and the fields of the enemy that is in it.

signal enemy_chosen(id: String)
## The enemy has been deleted, or its making undone.
signal enemy_gone
signal refreshed(sheet: Dictionary)

const Arena := preload("arena/arena.gd")
const BossTools := preload("boss_tools.gd")
const CompanyMenu := preload("company_menu.gd")
const Inspector := preload("inspector/inspector.gd")
const Look := preload("ui/look.gd")
const Make := preload("ui/make.gd")
const Session := preload("session.gd")
const Timeline := preload("timeline/timeline.gd")
const Transport := preload("transport.gd")
const View := preload("view.gd")

var arena := Arena.new()
var tools: BossTools
## The enemy as the native class last described it.
var sheet := {}

var _session: Session
var _view := View.new(arena)
var _transport := Transport.new(arena)
var _timeline := Timeline.new(arena)
var _inspector: Inspector
var _enemy := ""
var _row := 0
var _is_stale := false
var _was_listed := false


func _init(session: Session) -> void:
	_session = session
	_inspector = Inspector.new(session)
	tools = BossTools.new(session, arena)
	_view.tools = tools
	_view.add_tool(CompanyMenu.new(session, arena))
	arena.library = session.library
	size_flags_vertical = SIZE_EXPAND_FILL
	add_theme_constant_override("separation", 1)
	add_child(Make.wide(Make.column([_view, tools, _transport, _timeline], 1)))
	add_child(_inspector)
	for change: Signal in [session.changed, _inspector.page_changed, _transport.difficulty_changed]:
		change.connect(func() -> void: _is_stale = true)
	_view.enemy_chosen.connect(enemy_chosen.emit)
	_inspector.enemy_chosen.connect(enemy_chosen.emit)
	_inspector.problem_chosen.connect(_go_to)
	_timeline.row_chosen.connect(_choose_row)
	_timeline.drag_began.connect(func() -> void: _timeline.gesture = session.new_gesture())
	_timeline.drag_ended.connect(func() -> void: _is_stale = true)
	_timeline.field_chosen.connect(_inspector.reveal)
	_timeline.moved.connect(_on_moved)
	_timeline.replay_chosen.connect(play_replay)
	_timeline.add_pressed.connect(_add_attack)
	_timeline.remove_pressed.connect(func(at: String) -> void: session.edit(_enemy, at, null))


func _process(_delta: float) -> void:
	if _session.is_dragging() and not Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		_session.end_drag()
	_session.native.ids_in_play = arena.ids()
	# An edit may name a bone, whose path the brain then samples.
	if visible and arena.brain and _session.native.add_rig(arena.brain):
		_session.refresh()
	if _is_stale and visible:
		_refresh()


func open(id: String) -> void:
	show()
	_enemy = id
	_row = 0
	_was_listed = false
	if _session.is_of_bosses() and _inspector.page in Inspector.SHARED_PAGES:
		_inspector.turn_to("enemy")
	arena.send_out()
	var first := _describe()
	tools.show_sheet(first)
	arena.bring_in(first.stats, first.get("boss", {}))
	_session.native.add_rig(arena.brain)
	_session.refresh()
	_refresh()


## Plays a trap or a way out whose first enemy is the open one.
func play_replay(replay: EnemyAttacksInternalReplay) -> void:
	var others: Array[Dictionary] = []
	for id in replay.enemy_ids().slice(1):
		others.append(_session.enemies()[id])
	arena.play_replay(replay, others)
	_is_stale = true


func close() -> void:
	hide()
	tools.stop_placing()
	arena.send_out()


func _describe() -> Dictionary:
	return _session.native.sheet(_enemy, _inspector.page, _row, arena.director.difficulty)


func _refresh() -> void:
	_is_stale = false
	if not _session.is_dragging():
		var is_listed := _enemy in _session.enemies()
		if _was_listed and not is_listed:
			enemy_gone.emit()
			return
		_was_listed = is_listed
	sheet = _describe()
	_row = sheet.row
	arena.follow_boss(sheet.stats, sheet.get("boss", {}))
	tools.show_sheet(sheet)
	_view.show_boss(sheet.get("boss", {}))
	if not _session.is_dragging():
		_view.show_enemies(_session, sheet)
	_view.show_legend(sheet.legend)
	_timeline.show_lanes(_session, sheet)
	_inspector.show_sheet(sheet)
	arena.follow_lanes(sheet.lanes)
	refreshed.emit(sheet)


func _choose_row(row: int) -> void:
	_row = row
	_inspector.turn_to("attack")


func _on_moved(numbers: Dictionary) -> void:
	_session.edit_numbers(_enemy, numbers, _timeline.gesture)


## A copy of the attack at `row`, or for -1 a plain one.
func _add_attack(row: int) -> void:
	var ids: Array = sheet.lanes.map(func(lane: Dictionary) -> String: return lane.id)
	_session.add_attack(_enemy, row)
	var is_new := func(lane: Dictionary) -> bool: return lane.id not in ids
	var added: int = _describe().lanes.find_custom(is_new)
	_choose_row(added if added >= 0 else _row)


func _go_to(problem: Dictionary) -> void:
	if problem.enemy and problem.enemy != _enemy:
		enemy_chosen.emit(problem.enemy)
	for row: int in sheet.lanes.size():
		if problem in _session.problems_at(sheet.lanes[row].place):
			_choose_row(row)
			return
	var is_preset: bool = problem.path.begins_with("archetypes")
	var is_own: bool = problem.enemy != "" or _session.is_of_bosses()
	_inspector.turn_to("enemy" if is_own else "archetype" if is_preset else "table")
