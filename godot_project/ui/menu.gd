extends PanelContainer
## Chooses a fight and a difficulty, or another scene. The autopilot fights on beside it.

signal fight_chosen(fight: String)
signal difficulty_chosen(difficulty: String)
signal debug_draw_toggled(is_on: bool)
signal closed(is_autopilot: bool)

const WayBack := preload("way_back.gd")
const DIFFICULTIES: Array[String] = ["normal", "hard", "super-hard"]
## The other scenes of the demo, by the name that `--scene=` takes. Esc comes back from each.
const OTHER_SCENES: Dictionary[String, String] = {
	"boss_fight": "res://boss/boss.tscn",
	"duel": "res://duel/duel.tscn",
	"stealth": "res://stealth/stealth.tscn",
	"dungeon": "res://dungeon/dungeon.tscn",
	"horde": "res://horde/horde.tscn",
	"survivors": "res://survivors/survivors.tscn",
	"platformer": "res://platformer/platformer.tscn",
	"enemy_room": "res://addons/enemy_attacks/room/enemy_room.tscn",
	"stock_rig": "res://examples/stock_rig/level.tscn",
	"enemy_base": "res://examples/enemy_base/level.tscn",
	"own_code": "res://examples/own_code/level.tscn",
}


func _ready() -> void:
	%Play.pressed.connect(closed.emit.bind(false))
	%Watch.pressed.connect(closed.emit.bind(true))
	%DebugDraw.toggled.connect(debug_draw_toggled.emit)
	for scene_name in OTHER_SCENES:
		_add_button(%Scenes, scene_name).pressed.connect(open_scene.bind(scene_name))
	%ScenesHeading.visible = not OTHER_SCENES.is_empty()


## Fills in the choices, and marks those that are current.
func offer(fights: Array[String], fight: String, difficulty: String) -> void:
	_add_choices(%Fights, fights, fight, fight_chosen)
	_add_choices(%Difficulties, DIFFICULTIES, difficulty, difficulty_chosen)


func open() -> void:
	show()
	%Play.grab_focus()


func open_scene(scene_name: String) -> void:
	get_tree().root.add_child.call_deferred(WayBack.new())
	get_tree().change_scene_to_file.call_deferred(OTHER_SCENES[scene_name])


func _add_choices(row: Container, choices: Array[String], current: String, chosen: Signal) -> void:
	var group := ButtonGroup.new()
	for choice in choices:
		var button := _add_button(row, choice)
		button.toggle_mode = true
		button.button_group = group
		button.button_pressed = choice == current
		button.pressed.connect(chosen.emit.bind(choice))


func _add_button(row: Container, choice: String) -> Button:
	var button := Button.new()
	button.name = choice
	button.text = choice.capitalize()
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	row.add_child(button)
	return button
