extends RefCounted
## The room's controls, each in one call. None but a text field takes the focus.

const Look := preload("look.gd")


static func label(text: String, color := Look.TEXT, font_size := 13) -> Label:
	var made := Label.new()
	made.text = text
	made.add_theme_color_override("font_color", color)
	made.add_theme_font_size_override("font_size", font_size)
	return made


## The label takes what width there is, and ends in an ellipsis if that is too little.
static func clipped(line: Label) -> Label:
	line.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	line.mouse_filter = Control.MOUSE_FILTER_PASS
	return wide(line)


## The text, without its middle if it has more than `most` letters.
static func shortened(text: String, most := 26) -> String:
	var half := most >> 1
	return text if text.length() <= most else "%s…%s" % [text.left(half), text.right(half)]


static func wrapped(words: Label) -> Label:
	words.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	words.custom_minimum_size.x = 120
	return wide(words)


static func wide(control: Control) -> Control:
	control.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return control


static func button(text: String, pressed: Callable, icon := "", tip := "") -> Button:
	var made := Button.new()
	made.name = text.validate_node_name() if text else "Button"
	made.text = text
	made.icon = Look.icon(icon) if icon else null
	made.tooltip_text = tip
	made.focus_mode = Control.FOCUS_NONE
	made.pressed.connect(pressed)
	return made


static func icon_button(title: String, pressed: Callable, icon: String, tip: String) -> Button:
	var made := button(title, pressed, icon, tip)
	made.text = ""
	made.accessibility_name = title
	return made


static func quiet(made: Button) -> Button:
	made.theme_type_variation = "Quiet"
	return made


## An enemy's name, marked if the validator has something to say of it.
static func enemy_chip(id: String, pressed: Callable, problems: Array) -> Button:
	var chip := button(id, pressed)
	chip.text = shortened(id)
	if problems:
		var color := Look.severity(problems)
		chip.icon = Look.icon("error" if color == Look.ERROR else "warning")
		chip.add_theme_color_override("icon_normal_color", color)
		chip.tooltip_text = problems[0].message
	return chip


## It starts switched on.
static func switch(text: String, toggled: Callable) -> CheckButton:
	var made := CheckButton.new()
	made.name = text if text else "Switch"
	made.text = text
	made.button_pressed = true
	made.focus_mode = Control.FOCUS_NONE
	made.toggled.connect(toggled)
	return made


static func choice(title: String, items: Array, chosen: Callable) -> OptionButton:
	var made := OptionButton.new()
	made.name = title
	made.focus_mode = Control.FOCUS_NONE
	for item: String in items:
		made.add_item(shortened(item))
	made.item_selected.connect(chosen)
	return made


static func row(children: Array, gap := 6) -> BoxContainer:
	return _fill(HBoxContainer.new(), children, gap)


static func column(children: Array, gap := 6) -> BoxContainer:
	return _fill(VBoxContainer.new(), children, gap)


static func panel(child: Control, color: Color, margin: int) -> PanelContainer:
	var made := PanelContainer.new()
	made.add_theme_stylebox_override("panel", Look.box(color, margin, margin, mini(margin, 8)))
	made.mouse_filter = Control.MOUSE_FILTER_PASS
	made.add_child(child)
	return made


## A column that scrolls up and down.
static func scroller(child: Control) -> ScrollContainer:
	var made := ScrollContainer.new()
	made.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	made.size_flags_vertical = Control.SIZE_EXPAND_FILL
	made.add_child(wide(child))
	return made


static func clear(parent: Node) -> void:
	for child in parent.get_children():
		parent.remove_child(child)
		child.queue_free()


static func _fill(box: BoxContainer, children: Array, gap: int) -> BoxContainer:
	box.add_theme_constant_override("separation", gap)
	for child: Node in children:
		box.add_child(child)
	return box
