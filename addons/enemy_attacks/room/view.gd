extends Control
## The picture of the fight, under the room's enemies, the log and the keys.

signal enemy_chosen(id: String)

const Arena := preload("arena/arena.gd")
const BossTools := preload("boss_tools.gd")
const HealthBar := preload("../health_bar/health_bar.gd")
const Library := preload("library.gd")
const Look := preload("ui/look.gd")
const Make := preload("ui/make.gd")
const SceneFolder := preload("../boss_parts/scene_folder.gd")
const Session := preload("session.gd")
const HEALTH_BAR := preload("../health_bar/health_bar.tscn")
const KEYS := """WASD: move
Space: dodge
J or click: strike
1–9: force an attack
Right drag, wheel: look"""
const GLASS := Color(Look.BACKDROP, 0.8)
const LOG_WIDTH := 310
const LOG_LINES := 4
const LOG_FONT_SIZE := 12
const MOST_LINES := 200
## A room with more enemies lists them in a menu.
const MOST_CHIPS := 6
const MOST_RINGS := 10
const MOST_BOSS_RINGS := 6
const MARGIN := 10

var tools: BossTools

var _arena: Arena
var _bar: HealthBar = HEALTH_BAR.instantiate()
var _boss := {}
var _viewport := SubViewport.new()
var _enemies := HFlowContainer.new()
var _tools := Make.row([])
var _stand_in := Make.wrapped(Make.label("", Look.WARNING, 12))
var _health := Make.label("", Look.TEXT, 13)
var _legend := Make.column([], 0)
var _log := RichTextLabel.new()
var _history := Make.panel(_log, GLASS, 6)
var _listed := []


func _init(arena: Arena) -> void:
	_arena = arena
	_arena.reported.connect(_add_line)
	_arena.cleared.connect(_log.clear)
	name = "View"
	size_flags_vertical = SIZE_EXPAND_FILL
	clip_contents = true
	_viewport.own_world_3d = true
	_viewport.msaa_3d = Viewport.MSAA_4X
	_viewport.add_child(arena)
	add_child(_viewport)
	_log.name = "Log"
	_log.scroll_following = true
	_log.add_theme_font_size_override("normal_font_size", LOG_FONT_SIZE)
	_enemies.size_flags_vertical = SIZE_SHRINK_BEGIN
	_health.name = "Condition"
	_health.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_history.size_flags_vertical = SIZE_SHRINK_END
	var keys := Make.label(KEYS, Look.DIM, 11)
	keys.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	keys.add_theme_constant_override("line_spacing", 0)
	var help := Make.panel(keys, GLASS, 6)
	help.size_flags_horizontal = SIZE_EXPAND | SIZE_SHRINK_END
	var bottom := Make.row([_history, help])
	bottom.size_flags_vertical = SIZE_EXPAND | SIZE_SHRINK_END
	_stand_in.name = "StandIn"
	var choices := Make.column([_enemies, _tools, _stand_in])
	var top := Make.row(
		[Make.wide(choices), Make.panel(Make.column([_health, _legend], 2), GLASS, 6)]
	)
	var layer := Make.column([top, bottom])
	add_child(_bar)
	_bar.anchor_left = 0.3
	_bar.anchor_right = 0.68
	_bar.get_node("Title").add_theme_font_size_override("font_size", 14)
	add_child(layer)
	layer.set_anchors_and_offsets_preset(PRESET_FULL_RECT, PRESET_MODE_MINSIZE, MARGIN)


func _ready() -> void:
	var line := _log.get_theme_font("normal_font").get_height(LOG_FONT_SIZE)
	_log.custom_minimum_size = Vector2(LOG_WIDTH, line * LOG_LINES)


func _draw() -> void:
	draw_texture_rect(_viewport.get_texture(), Rect2(Vector2.ZERO, size), false)


func _process(_delta: float) -> void:
	# In real pixels, or the picture would blur where the interface is scaled up.
	_viewport.size = Vector2i(size * get_viewport().get_final_transform().get_scale()).maxi(2)
	_history.visible = _log.get_total_character_count() > 0
	_legend.visible = _arena.director.debug_draw
	if _arena.brain:
		_health.text = "%d / %d HP" % [_arena.brain.get_health(), _arena.brain.get_max_health()]
		if _boss:
			_show_condition(_arena.brain)


func _gui_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask & (MOUSE_BUTTON_MASK_RIGHT | MOUSE_BUTTON_MASK_MIDDLE):
		_arena.camera.orbit(motion.relative)
	var click := event as InputEventMouseButton
	match click.button_index if click and click.pressed else MOUSE_BUTTON_NONE:
		MOUSE_BUTTON_LEFT when tools.is_placing():
			_place_at(click.position * Vector2(_viewport.size) / size)
		MOUSE_BUTTON_LEFT:
			_arena.pilot.take_over()
			_arena.dummy.strike()
		MOUSE_BUTTON_WHEEL_UP:
			_arena.camera.zoom(0.9)
		MOUSE_BUTTON_WHEEL_DOWN:
			_arena.camera.zoom(1.1)


func add_tool(control: Control) -> void:
	_tools.add_child(control)


func show_boss(boss: Dictionary) -> void:
	_boss = boss
	_bar.visible = not boss.is_empty()
	_bar.brain = _arena.brain if boss else null


func show_legend(rings: Array) -> void:
	Make.clear(_legend)
	for ring: Dictionary in rings.slice(0, MOST_BOSS_RINGS if _boss else MOST_RINGS):
		var text := "%s  %s" % [Make.shortened(ring.caption, 36), "——" if ring.is_band else "– – –"]
		var line := Make.label(text, Color(ring.color), 11)
		line.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
		_legend.add_child(line)


## Lists the enemies that share the archetype of the one in the sheet.
func show_enemies(session: Session, sheet: Dictionary) -> void:
	var lack := "A stand-in: there is no model “%s” in %s."
	var model: String = sheet.stats.model_id if sheet.stats.model_id else sheet.stats.id
	var folder := Library.describe_folder(SceneFolder.MODELS_SETTING)
	_stand_in.text = lack % [Make.shortened(model), folder]
	_stand_in.visible = _arena.has_stand_in()
	var ids := []
	for room: Dictionary in session.overview.rooms:
		if room.archetype == sheet.archetype:
			ids = room.enemies.map(func(stats: Dictionary) -> String: return stats.id)
	var listed := [sheet.stats.id, ids, ids.map(session.problems_of)]
	if listed == _listed:
		return
	_listed = listed
	Make.clear(_enemies)
	if ids.size() > MOST_CHIPS:
		var menu := Make.choice("Enemy", ids, func(at: int) -> void: enemy_chosen.emit(ids[at]))
		menu.select(ids.find(sheet.stats.id))
		_enemies.add_child(menu)
		return
	for id: String in ids:
		var chip := Make.enemy_chip(id, enemy_chosen.emit.bind(id), session.problems_of(id))
		chip.theme_type_variation = "Primary" if id == sheet.stats.id else ""
		_enemies.add_child(chip)


func _show_condition(brain: EnemyBrain) -> void:
	_bar.title = brain.get_boss_phase().capitalize()
	if _boss.has("poise"):
		_health.text += ", %d / %d poise" % [brain.get_poise(), _boss.poise]
	for part: String in _boss.parts:
		var left := brain.get_part_health(part)
		var condition := "never breaks" if left < 0 else "broken" if left == 0 else "%d HP" % left
		_health.text += "\n%s: %s" % [Make.shortened(part), condition]


func _place_at(pixel: Vector2) -> void:
	var camera := _arena.camera
	var from := camera.project_ray_origin(pixel)
	var at: Variant = _arena.stage.pick(from, camera.project_ray_normal(pixel))
	if at != null:
		tools.place(at)


func _add_line(line: String, color: Color) -> void:
	if _log.get_paragraph_count() > MOST_LINES:
		_log.remove_paragraph(0)
	if _log.get_total_character_count() > 0:
		_log.newline()
	_log.push_color(color)
	_log.add_text(line)
	_log.pop()
