extends PanelContainer
## One attack or combo: its name, a button that plays it, and its track.

signal chosen
signal play_pressed

const Badge := preload("badge.gd")
const Look := preload("../ui/look.gd")
const Make := preload("../ui/make.gd")
const Track := preload("track.gd")
const HEAD_WIDTH := 190
const HEIGHT := 44

var track := Track.new()
var badge := Badge.new()

var _title := Make.clipped(Make.label(""))
var _facts := Make.clipped(Make.label("", Look.DIM, 11))
var _play := Make.icon_button("Play", play_pressed.emit, "play", "Play it on a standing dummy")
var _style := Look.box(Color.TRANSPARENT, 0, 0)


func _init() -> void:
	mouse_filter = MOUSE_FILTER_PASS
	add_theme_stylebox_override("panel", _style)
	var words := Make.wide(Make.column([Make.row([_title, badge], 2), _facts], -2))
	words.alignment = BoxContainer.ALIGNMENT_CENTER
	var head := Make.row([Make.quiet(_play), words], 2)
	head.custom_minimum_size = Vector2(HEAD_WIDTH, HEIGHT)
	head.size_flags_vertical = SIZE_SHRINK_BEGIN
	add_child(Make.row([head, Make.wide(track)], 0))
	_play.pressed.connect(chosen.emit)


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		chosen.emit()


func show_combo(combo: Array, lanes: Array, problems: Array, row: int, seconds: float) -> void:
	var lane: Dictionary = lanes[combo[0].row]
	var is_chosen := combo.any(func(part: Dictionary) -> bool: return part.row == row)
	_style.bg_color = Color(Look.RAISED, 0.7 if is_chosen else 0.0)
	_title.text = lane.id
	_title.add_theme_color_override(
		"font_color", Look.ERROR if lane.is_dropped else Color(lane.color)
	)
	_facts.text = "dropped" if lane.is_dropped else _facts_of(lane, combo.size())
	_facts.add_theme_color_override("font_color", Look.severity(problems) if problems else Look.DIM)
	_facts.tooltip_text = problems[0].message if problems else ""
	_play.disabled = lane.is_dropped
	var can_hit := func(part: Dictionary) -> bool: return lanes[part.row].has("damage")
	badge.visible = combo.any(can_hit) and not lane.berserk_only
	track.show_combo(combo, lanes, row, seconds, _facts.tooltip_text)


func _facts_of(lane: Dictionary, attacks: int) -> String:
	var kind: String = lane.get("written_kind", "events" if lane.kind == "none" else lane.kind)
	var facts := [lane.get("role", kind)]
	if not lane.is_written and not lane.is_inherited and not lane.is_generated:
		facts = ["the default"]
	if attacks > 1:
		facts = [facts[0]] if lane.has("role") else []
		facts.append("a combo of %d" % attacks)
	elif lane.has("damage"):
		facts.append("%d damage" % lane.damage)
	return ", ".join(facts)
