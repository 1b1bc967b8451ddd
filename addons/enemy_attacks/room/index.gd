extends ScrollContainer
## A card for each archetype that has enemies, or for each boss of a boss table.

signal enemy_chosen(id: String)
signal table_chosen(path: String)

const Look := preload("ui/look.gd")
const Make := preload("ui/make.gd")
const Portrait := preload("portrait.gd")
const Session := preload("session.gd")
const CARD_WIDTH := 380.0
const PORTRAIT_SIDE := 96.0

var _session: Session
var _grid := GridContainer.new()
var _portraits: Dictionary[String, Portrait] = {}
## What the cards still need, as calls. Models load one to a frame, so the index opens at once.
var _sittings: Array[Callable] = []
var _is_stale := true


func _init(session: Session) -> void:
	_session = session
	_session.changed.connect(func() -> void: _is_stale = true)
	size_flags_vertical = SIZE_EXPAND_FILL
	horizontal_scroll_mode = SCROLL_MODE_SHOW_NEVER
	add_child(Make.wide(Make.panel(_grid, Color.TRANSPARENT, 14)))
	resized.connect(func() -> void: _grid.columns = maxi(1, int(size.x / CARD_WIDTH)))


func _process(_delta: float) -> void:
	if not visible or not _session.is_open():
		return
	if _is_stale:
		_is_stale = false
		_sittings.clear()
		Make.clear(_grid)
		_add_notices()
		_add_other_table()
		for room: Dictionary in _session.overview.rooms:
			_grid.add_child(_card(room))
		if _session.overview.rooms.is_empty():
			var advice := "No enemy yet. Press New enemy to make one from a model."
			_grid.add_child(Make.wrapped(Make.label(advice, Look.DIM)))
	elif _sittings:
		_sittings.pop_front().call()


func forget_portrait(id: String) -> void:
	if id in _portraits:
		_portraits[id].queue_free()
		_portraits.erase(id)


## A card that names each folder in which nothing was found.
func _add_notices() -> void:
	var notices := _session.library.notices()
	if notices:
		var words := Make.wrapped(Make.label("\n".join(notices), Look.WARNING, 13))
		words.name = "Notices"
		var title := Make.label("Check the room's folders", Look.TEXT, 16)
		_grid.add_child(Make.wide(Make.panel(Make.column([title, words], 5), Look.PANEL, 10)))


## A card that leads from the attack table to the bosses, or back.
func _add_other_table() -> void:
	var is_of_bosses := _session.is_of_bosses()
	var other := _session.table_path if is_of_bosses else _session.bosses_path
	if other.is_empty() or is_of_bosses and not FileAccess.file_exists(other):
		return
	var links := HFlowContainer.new()
	var all := "All enemies" if is_of_bosses else "All bosses"
	links.add_child(Make.button(all, table_chosen.emit.bind(other)))
	for id: String in [] if is_of_bosses else _session.boss_ids():
		links.add_child(Make.enemy_chip(id, enemy_chosen.emit.bind(id), []))
	var title := Make.label("Enemies" if is_of_bosses else "Bosses", Look.TEXT, 16)
	var source := Make.wrapped(Make.label("From %s." % other.get_file(), Look.DIM, 13))
	_grid.add_child(Make.wide(Make.panel(Make.column([title, source, links], 5), Look.PANEL, 10)))


func _card(room: Dictionary) -> Control:
	var picture := TextureRect.new()
	picture.custom_minimum_size = Vector2.ONE * PORTRAIT_SIDE
	picture.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	picture.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	_sittings.append(_paint.bind(picture, room.enemies[0]))
	var enemies := HFlowContainer.new()
	for stats: Dictionary in room.enemies:
		var chosen := enemy_chosen.emit.bind(stats.id)
		enemies.add_child(Make.enemy_chip(stats.id, chosen, _session.problems_of(stats.id)))
	var title := Make.clipped(Make.label(room.archetype.capitalize(), Look.TEXT, 16))
	var summary := Make.wrapped(Make.label(room.summary, Look.DIM, 13))
	var words := Make.wide(Make.column([title, summary, enemies], 5))
	var card := Make.wide(Make.panel(Make.row([picture, words], 12), Look.PANEL, 10))
	card.name = room.archetype.validate_node_name() + "_card"
	card.mouse_default_cursor_shape = CURSOR_POINTING_HAND
	card.mouse_filter = MOUSE_FILTER_PASS
	card.mouse_entered.connect(card.set_self_modulate.bind(Color(1.35, 1.35, 1.35)))
	card.mouse_exited.connect(card.set_self_modulate.bind(Color.WHITE))
	card.gui_input.connect(_on_card_input.bind(room.enemies[0].id))
	return card


func _on_card_input(event: InputEvent, id: String) -> void:
	var click := event as InputEventMouseButton
	if click and click.button_index == MOUSE_BUTTON_LEFT and not click.pressed:
		enemy_chosen.emit(id)


func _paint(picture: TextureRect, stats: Dictionary) -> void:
	if stats.id not in _portraits:
		_portraits[stats.id] = Portrait.new(_session.library.model(stats))
		add_child(_portraits[stats.id])
	picture.texture = _portraits[stats.id].get_texture()
