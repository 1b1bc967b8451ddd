extends Node3D
## The demo: joins the arena, the player, the waves and the interface by their signals.

const Autopilot := preload("player/autopilot.gd")
const Bestiary := preload("enemy/bestiary.gd")
const CombatLog := preload("ui/combat_log.gd")
const Hud := preload("ui/hud.gd")
const Menu := preload("ui/menu.gd")
const Options := preload("options.gd")
const Player := preload("player/player.gd")
const QuickSave := preload("quick_save.gd")
const Waves := preload("enemy/waves.gd")
## With nobody watching, a fight that nobody wins stops after this much game time.
const HEADLESS_SECONDS := 900.0

## The command line holds for the first visit only, not on the way back from another scene.
static var _has_started := false

var quick_save := QuickSave.new()

var _fights := Bestiary.fights()
var _seconds := INF
var _quits_on_victory := false

@onready var director: EnemyDirector = $EnemyDirector
@onready var player: Player = $Player
@onready var autopilot: Autopilot = $Autopilot
@onready var waves: Waves = $Waves
@onready var hud: Hud = %Hud
@onready var menu: Menu = %Menu
@onready var combat_log: CombatLog = %Hud/%CombatLog
@onready var _start := player.transform


func _ready() -> void:
	waves.enemy_added.connect(combat_log.watch)
	waves.enemy_added.connect(autopilot.watch)
	waves.wave_started.connect(_on_wave_started)
	waves.wave_cleared.connect(_on_wave_cleared)
	player.health_changed.connect(hud.show_health)
	player.fell.connect(combat_log.write.bind("You fall, and will rise again"))
	menu.fight_chosen.connect(start_fight)
	menu.difficulty_chosen.connect(func(tier: String) -> void: director.difficulty = tier)
	menu.debug_draw_toggled.connect(func(is_on: bool) -> void: director.debug_draw = is_on)
	menu.closed.connect(close_menu)
	quick_save.reported.connect(combat_log.write)
	add_child(quick_save)

	var is_launch := get_tree().current_scene == self and not _has_started
	_has_started = true
	_begin(OS.get_cmdline_user_args() if is_launch else PackedStringArray(), is_launch)


func _physics_process(_delta: float) -> void:
	if combat_log.seconds >= _seconds:
		_finish()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("menu"):
		if menu.visible:
			close_menu(false)
		else:
			_open_menu()


func start_fight(fight: String) -> void:
	player.transform = _start
	waves.start(_fights[fight])


func capture() -> Dictionary:
	return {
		"difficulty": director.difficulty,
		"waves": waves.capture(),
		"player": player.capture(),
		"fight": director.save_state(),
	}


## The enemies come first, since a load makes only those that were summoned.
func resume(saved: Dictionary) -> void:
	director.difficulty = saved.difficulty
	waves.resume(saved.waves)
	player.resume(saved.player)
	if director.load_state(saved.fight):
		combat_log.write("Loaded")


func close_menu(is_autopilot: bool) -> void:
	menu.hide()
	_hand_over(is_autopilot)


func _open_menu() -> void:
	menu.open()
	_hand_over(true)


func _hand_over(is_autopilot: bool) -> void:
	autopilot.set_physics_process(is_autopilot)
	$Controls.set_physics_process(not is_autopilot)
	hud.show_keys(is_autopilot)
	# The menu covers the left of the view.
	$Camera.h_offset = -3.5 if menu.visible else 0.0


func _begin(arguments: PackedStringArray, is_launch: bool) -> void:
	var choices: Dictionary[String, Array] = {
		"archetype": _fights.keys(),
		"difficulty": Menu.DIFFICULTIES,
		"scene": Menu.OTHER_SCENES.keys(),
	}
	var options := Options.new(arguments, choices)
	if options.fault:
		printerr(options.fault)
		get_tree().quit(2)
		return
	if options.scene:
		menu.open_scene(options.scene)
		return
	if options.is_coop:
		get_tree().change_scene_to_file.call_deferred("res://coop/coop.tscn")
		return
	_quits_on_victory = is_launch and DisplayServer.get_name() == "headless"
	_seconds = options.seconds
	if _quits_on_victory and _seconds == INF:
		_seconds = HEADLESS_SECONDS
	director.difficulty = options.difficulty
	if options.fight_seed:
		director.seed = options.fight_seed
		autopilot.random.seed = options.fight_seed
	menu.offer(_fights.keys(), options.archetype, options.difficulty)
	if options.autopilot:
		close_menu(true)
	else:
		_open_menu()
	start_fight(options.archetype)


func _finish() -> void:
	combat_log.write(combat_log.summary())
	set_physics_process(false)
	get_tree().quit()


func _on_wave_started(number: int, count: int, ids: Array) -> void:
	if number == 1:
		combat_log.clear()
	player.restore()
	hud.show_wave(number, count, ids)
	combat_log.write("Wave %d of %d: %s" % [number, count, ", ".join(ids)])


func _on_wave_cleared(was_last: bool) -> void:
	combat_log.write.call_deferred("Victory!" if was_last else "Wave cleared")
	if was_last and _quits_on_victory:
		_finish.call_deferred()
