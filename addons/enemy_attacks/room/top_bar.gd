extends PanelContainer
## Where you are, and new enemy, undo, redo and save.

signal back_pressed
signal save_pressed
signal new_enemy_pressed

const Look := preload("ui/look.gd")
const Make := preload("ui/make.gd")
const Session := preload("session.gd")

var _session: Session
var _back := Make.button("Archetypes", back_pressed.emit, "back", "Back to the index (Esc)")
var _title := Make.label("", Look.TEXT, 18)
var _summary := Make.clipped(Make.label("", Look.DIM))
var _file := Make.label("", Look.DIM)
var _new := Make.button("New enemy", new_enemy_pressed.emit, "add", "Make one from a model")
var _undo := Make.icon_button("Undo", _travel.bind(true), "undo", "Undo (Ctrl+Z)")
var _redo := Make.icon_button("Redo", _travel.bind(false), "redo", "Redo (Ctrl+Shift+Z)")
var _save := Make.button("Save", save_pressed.emit, "", "Write the edited values (Ctrl+S)")


func _init(session: Session) -> void:
	_session = session
	_session.changed.connect(_refresh)
	add_theme_stylebox_override("panel", Look.box(Look.PANEL, 12, 8, 0))
	add_child(Make.row([_back, _title, _summary, _file, _new, _undo, _redo, _save], 10))
	_file.mouse_filter = MOUSE_FILTER_PASS
	_refresh()


func show_heading(title: String, summary: String, can_go_back: bool) -> void:
	_title.text = Make.shortened(title)
	_summary.text = summary
	_summary.tooltip_text = summary
	_back.visible = can_go_back


func _travel(is_back: bool) -> void:
	_session.travel(is_back)


func _refresh() -> void:
	var is_unsaved := _session.is_unsaved()
	_undo.disabled = not _session.overview.get("can_undo", false)
	_redo.disabled = not _session.overview.get("can_redo", false)
	_save.disabled = not _session.is_open()
	_save.theme_type_variation = "Primary" if is_unsaved else ""
	_file.tooltip_text = _session.path
	_back.text = "Bosses" if _session.is_of_bosses() else "Archetypes"
	_file.text = Make.shortened(_session.path.get_file()) + (" (unsaved)" if is_unsaved else "")
	_file.add_theme_color_override("font_color", Look.WARNING if is_unsaved else Look.DIM)
