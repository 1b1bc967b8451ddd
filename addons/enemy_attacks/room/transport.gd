extends PanelContainer
## The fight's clock and terms, and the keys that play it.

signal difficulty_changed

const Arena := preload("arena/arena.gd")
const Look := preload("ui/look.gd")
const Make := preload("ui/make.gd")
const SPEEDS: Array[float] = [1.0, 0.5, 0.25, 0.1]
const DIFFICULTIES: Array[String] = ["normal", "hard", "super-hard"]
const ANSWERS: Dictionary[String, String] = {
	"Takes hits": "hit", "Blocks": "blocked", "Parries": "parried"
}

var _arena: Arena
var _pause := Make.icon_button("Pause", _toggle_pause, "pause", "Pause or play (P)")
var _autopilot: Button
var _difficulty: OptionButton
var _rewind := HSlider.new()


func _init(arena: Arena) -> void:
	_arena = arena
	add_theme_stylebox_override("panel", Look.box(Look.PANEL, 10, 6, 0))
	var step := Make.icon_button("Step", arena.step_once, "step", "One tick (.)")
	var restart := Make.icon_button("Restart", arena.restart, "restart", "Start over (R)")
	var speeds := SPEEDS.map(func(speed: float) -> String: return "%d%% speed" % (speed * 100))
	var speed := Make.choice("Speed", speeds, func(at: int) -> void: arena.speed = SPEEDS[at])
	var tiers := DIFFICULTIES.map(func(tier: String) -> String: return tier.capitalize())
	_difficulty = Make.choice("Difficulty", tiers, _set_difficulty)
	_autopilot = Make.switch(
		"Autopilot", func(is_on: bool) -> void: arena.pilot.is_automatic = is_on
	)
	var overlays := Make.switch("Overlays", func(on: bool) -> void: arena.director.debug_draw = on)
	var luck := SpinBox.new()
	luck.name = "Seed"
	luck.prefix = "Seed"
	luck.min_value = 1
	luck.max_value = 9999
	luck.custom_minimum_size.x = 100
	luck.tooltip_text = "The same seed gives the same fight."
	luck.value_changed.connect(_set_seed)
	# Otherwise it would keep the keys from the dummy.
	luck.value_changed.connect(luck.get_line_edit().release_focus.unbind(1), CONNECT_DEFERRED)
	luck.get_line_edit().text_submitted.connect(luck.get_line_edit().release_focus.unbind(1))
	var answer := Make.choice(
		"Answer", ANSWERS.keys(), func(at: int) -> void: arena.dummy.answer = ANSWERS.values()[at]
	)
	answer.tooltip_text = "What the dummy does about a hit that it does not dodge."
	_rewind.name = "Rewind"
	_rewind.tooltip_text = "Go back up to ten seconds. The comma key goes back one tick."
	_rewind.min_value = -arena.past.SECONDS
	_rewind.max_value = 0
	_rewind.step = 0
	_rewind.focus_mode = FOCUS_NONE
	_rewind.size_flags_vertical = SIZE_SHRINK_CENTER
	_rewind.value_changed.connect(func(value: float) -> void: arena.rewind(-value))
	var terms := [_autopilot, overlays, answer, _difficulty, luck]
	add_child(Make.row([_pause, step, restart, speed, Make.wide(_rewind)] + terms))


func _process(_delta: float) -> void:
	_pause.icon = Look.icon("play" if _arena.is_paused else "pause")
	_pause.theme_type_variation = "Primary" if _arena.is_paused else ""
	_rewind.set_value_no_signal(-_arena.past.seconds_back)
	_autopilot.set_pressed_no_signal(_arena.pilot.is_automatic)
	_difficulty.selected = DIFFICULTIES.find(_arena.director.difficulty)
	var held := func(key: Key) -> float: return float(Input.is_physical_key_pressed(key))
	var is_busy := Input.is_key_pressed(KEY_CTRL) or Input.is_key_pressed(KEY_META)
	var keys := Vector2(held.call(KEY_D) - held.call(KEY_A), held.call(KEY_S) - held.call(KEY_W))
	if is_busy or get_viewport().gui_get_focus_owner() or not is_visible_in_tree():
		keys = Vector2.ZERO
	_arena.pilot.steer(Vector3(keys.x, 0, keys.y).rotated(Vector3.UP, _arena.camera.rotation.y))


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if not is_visible_in_tree() or not key.pressed or key.is_command_or_control_pressed():
		return
	match key.physical_keycode:
		KEY_PERIOD:
			_arena.step_once()
		KEY_COMMA:
			_arena.rewind(_arena.past.seconds_back + 1.0 / Engine.physics_ticks_per_second)
		_ when key.echo:
			return
		KEY_P:
			_toggle_pause()
		KEY_R:
			_arena.restart()
		KEY_SPACE:
			_arena.pilot.take_over()
			_arena.dummy.dodge()
		KEY_J:
			_arena.pilot.take_over()
			_arena.dummy.strike()
		var digit when digit >= KEY_1 and digit <= KEY_9:
			_arena.force(digit - KEY_1)
		_:
			return
	accept_event()


func _toggle_pause() -> void:
	_arena.is_paused = not _arena.is_paused


func _set_difficulty(index: int) -> void:
	_arena.director.difficulty = DIFFICULTIES[index]
	difficulty_changed.emit()


func _set_seed(value: float) -> void:
	_arena.luck = int(value)
	_arena.restart()
