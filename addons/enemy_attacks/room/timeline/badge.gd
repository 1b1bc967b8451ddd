extends Button
## Says whether a lane can be escaped. Pressing it plays the way out, or the trap.

const Look := preload("../ui/look.gd")

var _shown: Variant


func _init() -> void:
	name = "Verdict"
	focus_mode = FOCUS_NONE
	size_flags_vertical = SIZE_SHRINK_CENTER
	add_theme_font_size_override("font_size", 11)


## As the native class gives it: empty while it is searching.
func show_verdict(verdict: Dictionary) -> void:
	if _shown is Dictionary and verdict == _shown:
		return
	_shown = verdict
	disabled = verdict.is_empty()
	if disabled:
		_show("…", Look.DIM, "Looking for a way out.")
	elif verdict.is_fair:
		_show("fair", Look.GOOD, "The search has found a way out. Click to watch it.")
	else:
		var unless := ", unless the player guesses what comes" if verdict.is_guess else ""
		var tip := "The search has found no way out: %s lands%s. Click to watch its best try."
		_show("trap", Look.ERROR, tip % [verdict.lands, unless])


func _show(word: String, color: Color, tip: String) -> void:
	text = word
	tooltip_text = tip
	for state: String in ["normal", "disabled", "hover", "pressed"]:
		var is_lit := state in ["hover", "pressed"]
		add_theme_stylebox_override(state, Look.box(Color(color, 0.3 if is_lit else 0.12), 5, 0, 4))
		add_theme_color_override(("font_%s_color" % state).replace("_normal", ""), color)
