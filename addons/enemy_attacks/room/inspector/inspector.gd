extends PanelContainer
## The pages of fields beside the fight, and the validator's list.

signal page_changed
signal enemy_chosen(id: String)
signal problem_chosen(problem: Dictionary)

const EntryTools := preload("entry_tools.gd")
const FieldRow := preload("field_row.gd")
const Library := preload("../library.gd")
const Look := preload("../ui/look.gd")
const Make := preload("../ui/make.gd")
const Sections := preload("sections.gd")
const Session := preload("../session.gd")
const PAGES: Array[String] = ["attack", "enemy", "archetype", "table", "problems"]
## The pages that only an attack table has.
const SHARED_PAGES: Array[String] = ["archetype", "table"]
const WIDTH := 400
const MOST_PROBLEMS := 100

var page := PAGES[0]

var _session: Session
var _tabs: Dictionary[String, Button] = {}
var _tools: EntryTools
var _preface := Make.wrapped(Make.label("", Look.DIM, 12))
var _strays := Make.wrapped(Make.label("", Look.WARNING, 12))
var _body := Make.column([], 2)
var _scroller := Make.scroller(Make.column([_preface, _strays, _body]))
var _rows: Dictionary[String, FieldRow] = {}
## What the body was built for. While that holds, its rows are only updated.
var _layout := []
## The sections and the items that the designer has opened or closed.
var _folds: Dictionary[String, bool] = {}
## The item to open and scroll to, once it has a row.
var _wanted := ""


func _init(session: Session) -> void:
	_session = session
	name = "Inspector"
	custom_minimum_size.x = WIDTH
	add_theme_stylebox_override("panel", Look.box(Look.PANEL, 10, 8, 0))
	for each in PAGES:
		_tabs[each] = Make.wide(Make.quiet(Make.button(each.capitalize(), turn_to.bind(each))))
		_tabs[each].toggle_mode = true
	_tools = EntryTools.new(session)
	_tools.enemy_chosen.connect(enemy_chosen.emit)
	add_child(Make.column([Make.row(_tabs.values(), 0), _tools, _scroller], 8))
	_scroller.vertical_scroll_mode = ScrollContainer.SCROLL_MODE_RESERVE


func turn_to(wanted: String) -> void:
	if wanted != page:
		_scroller.scroll_vertical = 0
	page = wanted
	page_changed.emit()


## Opens an item of a list, such as an event, and brings it into view.
func reveal(at: String) -> void:
	_wanted = at


func show_sheet(sheet: Dictionary) -> void:
	var problems: Array = _session.overview.problems
	for each in PAGES:
		_tabs[each].set_pressed_no_signal(each == page)
		_tabs[each].visible = not (_session.is_of_bosses() and each in SHARED_PAGES)
	_tabs.enemy.text = "Boss" if _session.is_of_bosses() else "Enemy"
	if not _session.is_dragging():
		_tabs.problems.text = "Problems %d" % problems.size() if problems else "Problems"
		var tint := Look.severity(problems) if problems else Look.DIM
		_tabs.problems.add_theme_color_override("font_color", tint)
	_tools.show_for(page, sheet)
	_preface.text = _preface_of(sheet)
	_preface.visible = _preface.text != ""
	_strays.visible = false
	if page == "problems":
		_list_problems(problems)
	else:
		_show_fields(sheet)


func _show_fields(sheet: Dictionary) -> void:
	var sections := Sections.of(sheet.fields)
	var shapes: Array = sheet.fields.map(func(it: Dictionary) -> Array: return [it.path, it.kind])
	if _is_new([page, shapes, sheet.lanes[sheet.row].get("kind")]):
		for title: String in sections:
			if sections[title]:
				_add_section(
					title, sections[title], Sections.matters(title, sections[title], sheet)
				)
	var strays := []
	if page == "attack":
		strays = _session.problems_at(sheet.lanes[sheet.row].place)
	elif page == "enemy":
		var is_own := func(it: Dictionary) -> bool: return ".attacks[" not in it.path
		strays = _session.problems_of(sheet.stats.id).filter(is_own)
	# A problem goes to the innermost field that holds it, and those come last.
	var told := []
	for index in range(sheet.fields.size() - 1, -1, -1):
		var field: Dictionary = sheet.fields[index]
		var own := _session.problems_at(field.place).filter(
			func(it: Dictionary) -> bool: return it not in told
		)
		_rows[field.path].show_field(field, own, sheet)
		told += own
		if own or field.path == _wanted and field.kind in FieldRow.HEADINGS:
			_open(field)
	_wanted = ""
	strays = strays.filter(func(it: Dictionary) -> bool: return it not in told)
	_strays.text = "\n".join(strays.map(FieldRow.sentence))
	_strays.add_theme_color_override("font_color", Look.severity(strays))
	_strays.visible = not strays.is_empty()


## Unfolds what a field lies in, or heads.
func _open(field: Dictionary) -> void:
	var item: String = field.path if field.kind in FieldRow.HEADINGS else field.get("item", "")
	_rows[item if item else field.path].get_parent().show()
	if item:
		_fold(item, true)
	if field.path == _wanted:
		_scroll_to(item)


func _fold(item: String, is_open: bool) -> void:
	var heading := _rows[item]
	_folds[item] = is_open
	heading.show_fold(is_open)
	heading.get_parent().get_child(heading.get_index() + 1).visible = is_open


func _scroll_to(at: String) -> void:
	# The rows get their places at the end of the frame.
	await get_tree().process_frame
	if at in _rows:
		var top := _scroller.get_child(0) as Control
		_scroller.scroll_vertical = roundi(_rows[at].global_position.y - top.global_position.y) - 60


## Empties the body, unless it was built for this layout.
func _is_new(layout: Array) -> bool:
	if layout == _layout:
		return false
	_layout = layout
	_rows.clear()
	Make.clear(_body)
	return true


func _add_section(title: String, fields: Array, matters: bool) -> void:
	var rows := Make.column([], 3)
	var of_item: BoxContainer
	for field: Dictionary in fields:
		var row := FieldRow.new(_session, field)
		_rows[field.path] = row
		row.added.connect(reveal)
		(of_item if field.has("item") else rows).add_child(row)
		if field.kind in FieldRow.HEADINGS:
			of_item = Make.column([], 3)
			of_item.name = row.name + "_fields"
			rows.add_child(of_item)
			row.folded.connect(func() -> void: _fold(field.path, not _folds[field.path]))
			_fold(field.path, _folds.get(field.path, false))
	var fold := func() -> void:
		rows.visible = not rows.visible
		_folds[title] = rows.visible
	var heading := Make.quiet(Make.button(title.to_upper(), fold, "open"))
	heading.alignment = HORIZONTAL_ALIGNMENT_LEFT
	heading.add_theme_font_size_override("font_size", 11)
	heading.add_theme_color_override("font_color", Look.ACCENT)
	rows.visibility_changed.connect(
		func() -> void: heading.icon = Look.icon("open" if rows.visible else "closed")
	)
	_body.add_child(heading)
	_body.add_child(rows)
	rows.visible = _folds.get(title, matters)


func _list_problems(problems: Array) -> void:
	if not _is_new([page, problems]):
		return
	for problem: Dictionary in problems.slice(0, MOST_PROBLEMS):
		var place := "Line %d: %s" % [problem.line, problem.path.trim_prefix("enemies.")]
		var link := Make.button(place, problem_chosen.emit.bind(problem))
		link.alignment = HORIZONTAL_ALIGNMENT_LEFT
		link.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
		var words := Make.label(FieldRow.sentence(problem), Look.severity([problem]), 12)
		_body.add_child(
			Make.panel(Make.column([link, Make.wrapped(words)], 3), Color.TRANSPARENT, 3)
		)


func _preface_of(sheet: Dictionary) -> String:
	match page:
		"attack":
			return _origin_line(sheet)
		"enemy":
			return _stats_line(sheet)
		"archetype":
			return "Every enemy that behaves as %s shares these." % sheet.preset
		"table":
			return "For whatever an enemy or an attack leaves out."
		"problems":
			return _problems_line()
	return ""


func _origin_line(sheet: Dictionary) -> String:
	var lane: Dictionary = sheet.lanes[sheet.row]
	if lane.is_generated:
		return "%s is not in the file. It is made from the boss's fsm, below." % lane.id
	var inherited := "It comes from %s. Edits are written as this enemy's own."
	return inherited % sheet.parent if lane.is_inherited else ""


func _stats_line(sheet: Dictionary) -> String:
	var data := _session.library.stats_of(sheet.stats.id)
	var source := data.resource_path.get_slice("::", 0) if data else ""
	if sheet.stats.id in _session.library.originals:
		return "A copy of the stats in %s. Saving gives it its own." % source
	if sheet.fields.any(func(it: Dictionary) -> bool: return it.group == "own_stats"):
		var guess := "No stats in %s, so a guess. Edit one, and saving writes a file there."
		var folder := Library.describe_folder(Library.STATS_SETTING)
		return "Its stats are in %s." % source if source else guess % folder
	var stats := (
		"{hp_base} HP, attack {attack_base}, speed {move_speed} m/s, range {attack_range} m,"
		+ " detection {detection_range} m, cooldown {attack_cooldown} s."
	)
	var numbers := {}
	for key: String in sheet.stats:
		numbers[key] = FieldRow.spell(sheet.stats[key])
	return "From %s: %s" % [source if source else "the boss table", stats.format(numbers)]


func _problems_line() -> String:
	var count: int = _session.overview.problems.size()
	if count > MOST_PROBLEMS:
		return "The first %d of %d." % [MOST_PROBLEMS, count]
	return "" if count else "The validator has found nothing."
