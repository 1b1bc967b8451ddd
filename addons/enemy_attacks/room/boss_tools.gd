extends PanelContainer
## What a boss's room has more: its arena, its phases and forms, its clips and its places.

const Arena := preload("arena/arena.gd")
const Library := preload("library.gd")
const Look := preload("ui/look.gd")
const Make := preload("ui/make.gd")
const Recital := preload("arena/recital.gd")
const Session := preload("session.gd")
const PLAIN := "Plain floor"
## Places are written to this many metres.
const GRID := 0.1

var _session: Session
var _arena: Arena
var _sheet := {}
var _scene := _menu("Arena", "The scene that it fights in", _scenes)
var _form := _menu("Form", "Change its body", _forms)
var _part := _menu("Aim", "The part that your strikes hit", _parts)
var _note := Make.wrapped(Make.label("", Look.DIM, 12))
## The arena that has been picked for each boss, and the one that was last looked for.
var _picked: Dictionary[String, String] = {}
var _wanted: Variant
## What the next click places: its `name`, its `path`, and whether it `is_anchor`.
var _placing := {}


func _init(session: Session, arena: Arena) -> void:
	_session = session
	_arena = arena
	name = "BossTools"
	add_theme_stylebox_override("panel", Look.box(Look.PANEL, 10, 4, 0))
	var phase := _menu("Phase", "Force a phase", _phases)
	var clip := _menu("Clip", "Play a clip or a chain", _clips)
	var place := _menu("Place", "Choose what the next click places", _places)
	add_child(Make.column([Make.row([_scene, phase, _form, clip, place, _part]), _note], 2))


## Has a boss fight in this arena, whatever its table says.
func pick_arena(boss: String, scene_name: String) -> void:
	_picked[boss] = scene_name


func show_sheet(sheet: Dictionary) -> void:
	if _sheet and _sheet.stats.id != sheet.stats.id:
		_placing = {}
	_sheet = sheet
	visible = sheet.has("boss")
	var id: String = sheet.stats.id
	var home: String = EnemyAttackRegistry.get_boss(id).get("arena", "")
	var wanted: String = _picked.get(id, home if home else id) if visible else PLAIN
	if wanted != _wanted:
		_wanted = wanted
		_arena.set_scene(null if wanted == PLAIN else _session.library.arenas.instantiate(wanted))
	if visible:
		_scene.text = PLAIN if _arena.stage.is_plain else Make.shortened(wanted, 16)
		_form.visible = not _forms().is_empty()
		_part.visible = not sheet.boss.parts.is_empty()
		_part.text = (
			"Aim: " + Make.shortened(_arena.dummy.part if _arena.dummy.part else "body", 12)
		)
		_show_note()


func is_placing() -> bool:
	return visible and not _placing.is_empty()


func stop_placing() -> void:
	_placing = {}
	_show_note()


## Writes a place in the arena as that of whatever was chosen.
func place(at: Vector3) -> void:
	var from := _arena.anchor_origin() if _placing.is_anchor else Vector3.ZERO
	var numbers := []
	for axis in 3:
		var metres := snappedf(at[axis] - from[axis], GRID)
		numbers.append(roundi(metres) if is_equal_approx(metres, roundf(metres)) else metres)
	var is_listed: bool = _placing.get("is_listed", false)
	var value: Variant = {"name": _placing.name, "pos": numbers} if is_listed else numbers
	_session.edit(_sheet.stats.id, _placing.path, value)
	stop_placing()


func _show_note() -> void:
	var lack := "No arena “%s” in %s, so a plain floor stands in. The folder is the setting %s."
	_note.text = ""
	if _placing:
		_note.text = "Click to place %s. Esc cancels." % _placing.name
	elif _arena.stage.is_plain and _wanted != PLAIN:
		_note.text = lack % [_wanted, _session.library.arenas.folder, Library.ARENAS_SETTING]
	_note.tooltip_text = _note.text
	_note.visible = _note.text != ""
	_note.add_theme_color_override("font_color", Look.ACCENT if _placing else Look.WARNING)


## `offers` gives its items as it opens: what each does, by its text.
func _menu(title: String, tip: String, offers: Callable) -> MenuButton:
	var made := MenuButton.new()
	var popup := made.get_popup()
	made.name = title
	made.text = title
	made.tooltip_text = tip
	made.flat = false
	made.icon = Look.icon("open")
	made.icon_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	made.size_flags_vertical = SIZE_SHRINK_CENTER
	made.focus_mode = FOCUS_NONE
	var fill := func() -> void:
		popup.clear()
		var items: Dictionary = offers.call()
		for text: String in items:
			popup.add_item(text)
			popup.set_item_metadata(-1, items[text])
		if items.is_empty():
			popup.add_item("It has none")
			popup.set_item_disabled(0, true)
	made.about_to_popup.connect(fill)
	popup.index_pressed.connect(func(at: int) -> void: popup.get_item_metadata(at).call())
	return made


func _scenes() -> Dictionary:
	var items := {}
	for scene_name: String in [PLAIN] + _session.library.arenas.file_names:
		items[scene_name] = func() -> void:
			pick_arena(_sheet.stats.id, scene_name)
			show_sheet(_sheet)
	return items


func _phases() -> Dictionary:
	var items := {}
	for phase: Dictionary in _sheet.boss.phases:
		if phase.id:
			items[phase.id] = _arena.force_phase.bind(phase)
	return items


func _forms() -> Dictionary:
	var items := {}
	for phase: Dictionary in _sheet.boss.phases:
		if phase.has("model_id"):
			items.get_or_add(phase.model_id, _arena.force_phase.bind(phase))
	return items


func _clips() -> Dictionary:
	var items := {}
	var chains := Recital.chains(_sheet.clips)
	for title: String in chains:
		items[title] = _arena.recite.bind(chains[title])
	for clip: Dictionary in _sheet.clips:
		var text := "%s   %.2f s   %s" % [clip.name, clip.seconds, Make.shortened(clip.note, 60)]
		items[text.strip_edges()] = _arena.recite.bind([clip])
	return items


func _places() -> Dictionary:
	var boss: Dictionary = _sheet.boss
	var own := {"name": "the boss", "path": boss.spawn_path, "is_anchor": false}
	var items := {"The boss": _begin_placing.bind(own)}
	for anchor: Dictionary in boss.anchors:
		items["Anchor " + anchor.name] = _begin_placing.bind(anchor)
	items["A new anchor"] = _begin_placing.bind(boss.new_anchor)
	return items


func _parts() -> Dictionary:
	var items := {}
	for part: String in [""] + _sheet.boss.parts:
		items[part if part else "Its body"] = func() -> void:
			_arena.dummy.part = part
			show_sheet(_sheet)
	return items


func _begin_placing(what: Dictionary) -> void:
	_placing = what.merged({"is_anchor": true})
	# The camera would move the ground from under the pointer.
	_arena.is_paused = true
	_show_note()
