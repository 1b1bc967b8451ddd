extends Control
## The enemy room: tune an enemy while it fights you.
##
## After [code]--[/code] it takes [code]--archetype=NAME[/code] or [code]--enemy=ID[/code] to open,
## [code]--table=PATH[/code], [code]--stats=FOLDER[/code], [code]--scene=PATH[/code] and
## [code]--arena=NAME[/code] for that, and [code]--seconds=N[/code] to quit after.
## [code]--replay=FILE[/code] plays a replay of the fairness search.
## With no window, it prints the log of a short fight, or of the replay.

const Filing := preload("filing.gd")
const Index := preload("index.gd")
const Library := preload("library.gd")
const Look := preload("ui/look.gd")
const Make := preload("ui/make.gd")
const NewEnemy := preload("new_enemy.gd")
const Screen := preload("ui/screen.gd")
const Session := preload("session.gd")
const TopBar := preload("top_bar.gd")
const Workshop := preload("workshop.gd")
const HEADLESS_SECONDS := 30.0

var session := Session.new()
var workshop := Workshop.new(session)

var _index := Index.new(session)
var _bar := TopBar.new(session)
var _filing := Filing.new(session)
var _new_enemy := NewEnemy.new()
var _is_unattended := false


func _ready() -> void:
	theme = Look.theme()
	add_child(Screen.new())
	var page := Make.panel(Make.column([_bar, _index, workshop], 0), Look.BACKDROP, 0)
	page.set_anchors_preset(PRESET_FULL_RECT)
	add_child(page)
	add_child(_new_enemy)
	add_child(_filing)
	_bar.new_enemy_pressed.connect(_filing.before_leaving.bind(_ask_for_enemy))
	_filing.new_enemy_wanted.connect(_ask_for_enemy)
	_new_enemy.made.connect(_open_made)
	_new_enemy.cancelled.connect(_on_making_cancelled)
	workshop.enemy_gone.connect(show_index)
	_bar.back_pressed.connect(show_index)
	_bar.save_pressed.connect(_filing.save)
	_index.enemy_chosen.connect(open_enemy)
	_index.table_chosen.connect(_turn_to.bind(show_index))
	workshop.enemy_chosen.connect(open_enemy)
	workshop.refreshed.connect(_show_heading)
	get_window().files_dropped.connect(_on_files_dropped)
	show_index()
	var is_main := get_tree().current_scene == self
	_is_unattended = is_main and DisplayServer.get_name() == "headless"
	var options := {"archetype": "", "enemy": "", "seconds": "", "table": "", "arena": ""}
	for argument: String in OS.get_cmdline_user_args() if is_main else []:
		var key := argument.get_slice("=", 0)
		options[key.trim_prefix("--")] = argument.substr(key.length() + 1)
	session.library.given_scene = options.get("scene", "")
	if options.has("stats"):
		ProjectSettings.set_setting(Library.STATS_SETTING, options.stats)
	session.start_on(options.table)
	_filing.open()
	if is_main:
		_follow_arguments(options)


func _shortcut_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or not key.pressed or _filing.is_asking():
		return
	match key.keycode if key.is_command_or_control_pressed() else KEY_NONE:
		KEY_S:
			get_viewport().gui_release_focus()
			_filing.save()
		KEY_Z:
			session.travel(not key.shift_pressed)
		KEY_Y:
			session.travel(false)
		_ when key.keycode == KEY_ESCAPE and workshop.visible and workshop.tools.is_placing():
			workshop.tools.stop_placing()
		_ when key.keycode == KEY_ESCAPE and workshop.visible:
			get_viewport().gui_release_focus()
			show_index()
		_ when key.keycode == KEY_ESCAPE and session.is_unsaved():
			# The game that shows this scene may leave it on Esc.
			_filing.before_leaving(get_viewport().push_input.bind(key.duplicate()))
		_:
			return
	accept_event()


## Buttons take no focus, so that Space dodges. A click elsewhere must still end an entry.
func _input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	var typing := get_viewport().gui_get_focus_owner()
	if (
		click
		and click.pressed
		and typing
		and not typing.get_global_rect().has_point(click.position)
	):
		typing.release_focus()


func show_index() -> void:
	workshop.close()
	_index.show()
	_bar.show_heading("Enemy Room", "Choose an enemy, and tune it while it fights you.", false)


func open_enemy(id: String) -> void:
	_turn_to(session.path_of(id), _show_enemy.bind(id))


## Plays a trap or a way out that the fairness search has written.
func open_replay(path: String) -> void:
	var replay := EnemyAttacksInternalReplay.new()
	var fault := replay.open(path)
	if fault:
		_refuse(fault)
		return
	var play := func() -> void:
		for id in replay.enemy_ids():
			if id not in session.enemies():
				_refuse("%s has the enemy “%s”, which %s lacks." % [path, id, session.path])
				return
		_show_enemy(replay.enemy_ids()[0])
		workshop.play_replay(replay)
	_turn_to(session.path_of(replay.enemy_ids()[0]), play)


func _on_files_dropped(paths: PackedStringArray) -> void:
	if session.is_open() and not _filing.is_asking() and paths[0].get_extension() == "json":
		open_replay(paths[0])


func _show_enemy(id: String) -> void:
	_index.hide()
	workshop.open(id)


func _ask_for_enemy() -> void:
	show_index()
	_new_enemy.open(session.table_path)


func _open_made(id: String) -> void:
	session.take_in_files()
	_index.forget_portrait(id)
	if session.is_open():
		_show_enemy(id)


func _on_making_cancelled() -> void:
	if not session.is_open():
		_filing.open()


## Calls `then` once the table at `path` is the open one.
func _turn_to(path: String, then: Callable) -> void:
	var go_over := func() -> void:
		show_index()
		if session.turn_to(path):
			then.call()
	if path == session.path:
		then.call()
	else:
		_filing.before_leaving(go_over)


func _show_heading(sheet: Dictionary) -> void:
	_bar.show_heading(sheet.archetype.capitalize(), sheet.summary, true)


func _follow_arguments(options: Dictionary) -> void:
	if not session.is_open():
		_refuse("No table is open: %s" % _filing.question())
		return
	var rooms: Array = session.overview.rooms
	var id: String = options.enemy
	if options.archetype:
		var names := rooms.map(func(room: Dictionary) -> String: return room.archetype)
		if options.archetype not in names:
			var choices := [options.archetype, ", ".join(names)]
			_refuse("No enemy has the archetype “%s”. Choose one of %s." % choices)
			return
		id = rooms[names.find(options.archetype)].enemies[0].id
	elif id.is_empty() and _is_unattended and rooms:
		id = rooms[0].enemies[0].id
	if _is_unattended:
		for notice in session.library.notices():
			print(EnemyAttacksInternalRoom.printable(notice))
		workshop.arena.reported.connect(func(line: String, _color: Color) -> void: print(line))
	if options.arena:
		workshop.tools.pick_arena(id, options.arena)
	if options.get("replay"):
		if _is_unattended:
			workshop.arena.replayer.finished.connect(get_tree().quit.unbind(1))
		open_replay(options.replay)
	elif id:
		open_enemy(id)
	if options.seconds or _is_unattended and not options.get("replay"):
		var seconds: float = options.seconds.to_float() if options.seconds else HEADLESS_SECONDS
		get_tree().create_timer(seconds).timeout.connect(get_tree().quit)


func _refuse(why: String) -> void:
	if _is_unattended:
		printerr(EnemyAttacksInternalRoom.printable(why))
		get_tree().quit(2)
	elif session.is_open():
		session.failed.emit(why)
