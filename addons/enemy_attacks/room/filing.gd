extends "ui/dialog.gd"
## Opening, saving and leaving, with the questions that keep work from being lost.

signal new_enemy_wanted

const Session := preload("session.gd")
const SECONDS_BETWEEN_LOOKS := 1.0

var _session: Session
var _accepted_quit := true
var _wait := 0.0


func _init(session: Session) -> void:
	super()
	_session = session
	_session.failed.connect(func(why: String) -> void: ask("That did not work", why, {"OK": null}))
	_session.question_raised.connect(ask)
	_session.name_wanted.connect(ask_name)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_accepted_quit = get_tree().auto_accept_quit
			get_tree().auto_accept_quit = false
		NOTIFICATION_EXIT_TREE:
			get_tree().auto_accept_quit = _accepted_quit
		NOTIFICATION_WM_CLOSE_REQUEST:
			get_viewport().gui_release_focus()
			before_leaving(get_tree().quit)


## With no edits to lose, the room follows what another program saves.
func _process(delta: float) -> void:
	_wait -= delta
	if _wait <= 0 and not is_asking():
		_wait = SECONDS_BETWEEN_LOOKS
		if not _session.is_unsaved() and _session.native.is_stale():
			_session.open()


func open() -> void:
	if not _session.is_open() and not FileAccess.file_exists(_session.path):
		var offer := (
			"There is no table at %s. Make a first enemy from a model, or write a starter table,"
			+ " which gives each enemy that has stats one swing to tune."
			+ "\n\nIf yours is elsewhere, set Enemy Attacks > Table Path in the project settings."
		)
		var answers := {"Create a starter table": _start, "Make an enemy": new_enemy_wanted.emit}
		ask("Start a table?", offer % _session.path, answers)
		return
	var fault := _session.open()
	if fault:
		var answers := {"Cancel": null} if _session.is_open() else {}
		ask("The table cannot be read", fault, answers.merged({"Try again": open}))


## Calls `then` once the table is on disk.
func save(then := Callable()) -> void:
	if _session.native.is_stale():
		var conflict := "Something else has written %s since it was opened, so it was left alone."
		var answers := {"Cancel": null, "Drop my edits": open, "Save mine as a copy": _save_copy}
		ask("The file has changed on disk", conflict % _session.path.get_file(), answers)
		return
	var fault := _session.save()
	if fault:
		_session.failed.emit("Your edits are still here, unsaved: %s." % fault)
	elif then:
		then.call()


## Calls `leave`, once any unsaved edits have been saved or given up.
func before_leaving(leave: Callable) -> void:
	if not _session.is_unsaved():
		leave.call()
		return
	var discard := func() -> void:
		_session.open()
		leave.call()
	var answers := {"Cancel": null, "Drop my edits": discard, "Save": save.bind(leave)}
	var is_of_table: bool = _session.overview.is_table_unsaved
	var edited := _session.path.get_file() if is_of_table else "An enemy's stats file"
	ask("Save your edits?", "%s has unsaved edits." % edited, answers)


func _start() -> void:
	var fault := _session.native.create(_session.path)
	if fault and not FileAccess.file_exists(_session.path):
		ask("The table cannot be made", fault, {"Try again": open})
	else:
		open()


func _save_copy() -> void:
	var pattern := _session.path.get_basename().replace("%", "%%") + ".copy%d.json"
	var number := 1
	while FileAccess.file_exists(pattern % number):
		number += 1
	var fault := _session.native.create(pattern % number)
	fault = fault if fault else _session.save(false)
	if fault:
		_session.failed.emit("Your edits are still here, unsaved: %s." % fault)
	else:
		var answers := {"Keep editing": null, "Open the changed table": open}
		ask("Saved as a copy", "Your edits are in %s." % (pattern % number), answers)
