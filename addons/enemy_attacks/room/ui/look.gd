extends RefCounted
## The room's colours, icons and theme. It takes none from the project that it runs in.

const BACKDROP := Color("0f121a")
const PANEL := Color("191e2a")
const WELL := Color("11151e")
const RAISED := Color("283044")
const TEXT := Color("e4e9f4")
const DIM := Color("8f9bb5")
const ACCENT := Color("4dc7ff")
const WARNING := Color("ffc04d")
const ERROR := Color("ff6b61")
const GOOD := Color("66e3a0")
const VULNERABLE := Color("c08cff")

## The outline of each icon, on a square of 16.
const ICONS: Dictionary[String, String] = {
	"add": "M8 3v10M3 8h10",
	"back": "M10 3 5 8l5 5",
	"closed": "m6 4 4 4-4 4",
	"copy": "M6 6h7v7H6zM3 10V3h7",
	"error": "m5 5 6 6m0-6-6 6",
	"open": "m4 6 4 4 4-4",
	"pause": "M5 3v10h1V3zm5 0v10h1V3z",
	"play": "M5 3.5v9L12.5 8zm1.2 2v5L10.5 8zM7 8h2",
	"redo": "m10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H9",
	"remove": "M3 4h10M6 2h4M4.5 4l.5 10h6l.5-10",
	"restart": "M3 8a5 5 0 1 0 2-4L3 6m0-3v3h3",
	"step": "M4 4v8l5-4zm8-1v10",
	"undo": "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
	"warning": "M8 3v6m0 3.5v.1",
}
const SVG := (
	'<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><path d="%s" fill="none"'
	+ ' stroke="#fff" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"/></svg>'
)
const SWITCH_SVG := (
	'<svg xmlns="http://www.w3.org/2000/svg" width="28" height="16"><rect width="28" height="16"'
	+ ' rx="8" fill="#%s"/><circle cx="%d" cy="8" r="5.5" fill="#%s"/></svg>'
)

static var _icons: Dictionary[String, Texture2D] = {}


static func icon(icon_name: String) -> Texture2D:
	if icon_name not in _icons:
		_icons[icon_name] = _drawing(SVG % ICONS[icon_name])
	return _icons[icon_name]


## The colour of the worst of these findings.
static func severity(problems: Array) -> Color:
	var is_error := func(problem: Dictionary) -> bool: return problem.severity == "error"
	return ERROR if problems.any(is_error) else WARNING


static func box(color: Color, across := 8, down := 4, radius := 5) -> StyleBoxFlat:
	var style := StyleBoxFlat.new()
	style.bg_color = color
	style.set_corner_radius_all(radius)
	style.content_margin_left = across
	style.content_margin_right = across
	style.content_margin_top = down
	style.content_margin_bottom = down
	return style


static func theme() -> Theme:
	var made := Theme.new()
	made.merge_with(ThemeDB.get_default_theme())
	made.default_font = ThemeDB.get_default_theme().default_font
	made.default_font_size = 13
	for type: String in ["Button", "OptionButton", "MenuButton"]:
		_dress_button(made, type, RAISED, TEXT)
	made.set_type_variation("Primary", "Button")
	_dress_button(made, "Primary", ACCENT, BACKDROP)
	made.set_type_variation("Quiet", "Button")
	_dress_button(made, "Quiet", Color(RAISED, 0), DIM)
	var switched_on := [ACCENT.darkened(0.25).to_html(false), 20, TEXT.to_html(false)]
	var switched_off := [RAISED.lightened(0.05).to_html(false), 8, DIM.to_html(false)]
	made.set_icon("checked", "CheckButton", _drawing(SWITCH_SVG % switched_on))
	made.set_icon("unchecked", "CheckButton", _drawing(SWITCH_SVG % switched_off))
	made.set_stylebox("normal", "LineEdit", box(WELL, 6, 3))
	made.set_stylebox("focus", "LineEdit", _outline(ACCENT))
	made.set_color("font_color", "LineEdit", TEXT)
	made.set_constant("minimum_character_width", "LineEdit", 2)
	made.set_stylebox("slider", "HSlider", box(RAISED, 0, 2))
	made.set_stylebox("grabber_area", "HSlider", box(ACCENT.darkened(0.35), 0, 2))
	made.set_stylebox("grabber_area_highlight", "HSlider", box(ACCENT, 0, 2))
	for type: String in ["PopupMenu", "PopupPanel", "TooltipPanel"]:
		made.set_stylebox("panel", type, box(RAISED, 8, 6, 0))
	made.set_stylebox("hover", "PopupMenu", box(ACCENT.darkened(0.55)))
	made.set_stylebox("scroll", "VScrollBar", box(Color.TRANSPARENT, 3, 0))
	made.set_stylebox("grabber", "VScrollBar", box(RAISED.lightened(0.1), 3, 8))
	for gap: String in ["h_separation", "v_separation"]:
		made.set_constant(gap, "GridContainer", 10)
		made.set_constant(gap, "HFlowContainer", 5)
	return made


static func _dress_button(made: Theme, type: String, fill: Color, ink: Color) -> void:
	var lit := Color(fill.lightened(0.12), 1)
	var fills := {"normal": fill, "hover": lit, "pressed": Color(fill, 1), "hover_pressed": lit}
	for state: String in fills:
		var suffix := "" if state == "normal" else state + "_"
		var color := TEXT if ink == DIM and suffix else ink
		made.set_stylebox(state, type, box(fills[state]))
		made.set_color("font_%scolor" % suffix, type, color)
		made.set_color("icon_%s_color" % state, type, color)
	made.set_stylebox("disabled", type, box(Color(fill, fill.a * 0.4)))
	made.set_color("icon_disabled_color", type, Color(DIM, 0.35))


## Drawn at twice its size, so that it stays sharp where the interface is scaled up.
static func _drawing(svg: String) -> Texture2D:
	var image := Image.new()
	image.load_svg_from_string(svg, 2.0)
	var texture := ImageTexture.create_from_image(image)
	texture.set_size_override(image.get_size() * 0.5)
	return texture


static func _outline(color: Color) -> StyleBoxFlat:
	var style := box(Color.TRANSPARENT)
	style.set_border_width_all(1)
	style.border_color = color
	return style
