extends HBoxContainer
## New, copy and delete for what a page of fields shows: the enemy, or its preset.

signal enemy_chosen(id: String)

const Make := preload("../ui/make.gd")
const Session := preload("../session.gd")
const StatsFiles := preload("../stats_files.gd")

var _session: Session
var _sheet := {}
var _of_enemy := [
	Make.button("Copy enemy", _ask_copy, "copy"), Make.button("Delete enemy", _ask_delete, "remove")
]
var _of_preset := [
	Make.button("New preset", _ask_preset.bind(false), "add"),
	Make.button("Copy preset", _ask_preset.bind(true), "copy"),
	Make.button("Delete preset", _delete_preset, "remove", "Take it out of the table's file")
]


func _init(session: Session) -> void:
	_session = session
	for button: Button in _of_enemy + _of_preset:
		add_child(Make.quiet(button))


func show_for(page: String, sheet: Dictionary) -> void:
	_sheet = sheet
	visible = page in ["enemy", "archetype"] and not _session.is_of_bosses()
	for button: Button in get_children():
		button.visible = (button in _of_enemy) == (page == "enemy")
	_of_preset[-1].disabled = not sheet.is_preset_written


func _ask_copy() -> void:
	var id: String = _sheet.stats.id
	var copy := func(copy_id: String) -> void:
		if _session.conclude(_session.native.copy_enemy(id, copy_id)):
			enemy_chosen.emit(copy_id)
	var text := "The copy gets its own entry, and when you save its own stats and scene."
	_session.name_wanted.emit("Copy %s as" % Make.shortened(id), text, id + "_2", copy)


func _ask_delete() -> void:
	var id: String = _sheet.stats.id
	var files := StatsFiles.own_files(_session.library, id)
	var delete := func(with_files: bool) -> void:
		_session.conclude(_session.native.remove_enemy(id, with_files))
	var text := "Its entry leaves the table. You can undo that."
	var answers := {"Cancel": null}
	if files:
		text += " Its files can go to the trash too, when you save: %s." % ", ".join(files)
		var users := StatsFiles.users_of(files)
		if users:
			text += " That would break %s." % Make.shortened(", ".join(users), 200)
		answers["Delete with its files"] = delete.bind(true)
	answers["Delete the entry"] = delete.bind(false)
	_session.question_raised.emit("Delete %s?" % Make.shortened(id), text, answers)


func _ask_preset(is_copy: bool) -> void:
	var id: String = _sheet.stats.id
	var add := func(preset: String) -> void:
		_session.conclude(_session.native.add_preset(id, preset, is_copy))
	var origin: String = _sheet.preset if is_copy else "the baseline: chase, swing, loaf"
	var text := "It starts as %s. This enemy will behave by it." % origin
	var suggested: String = _sheet.preset + "_2" if is_copy else "my_preset"
	_session.name_wanted.emit("Name the preset", text, suggested, add)


func _delete_preset() -> void:
	_session.conclude(_session.native.remove_preset(_sheet.stats.id))
