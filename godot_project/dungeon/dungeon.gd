extends Node2D
## The duel's enemies and then the boss, seen from above and fighting by their own 3D tables. This
## script brings them in, clears away the dead and ends the fight. The autopilot plays until a key
## is pressed.
##
## `scripts/demo --scene=dungeon --seed=N` fixes the fight. Headless, it prints its log and quits.

signal finished(is_won: bool)

const CombatLog := preload("res://ui/combat_log.gd")
const Effects := preload("res://effects/effects.gd")
const Feedback := preload("feedback.gd")
const Knight := preload("knight.gd")
const CONTROLS: Array[String] = [
	"move_left", "move_right", "move_up", "move_down", "dodge", "strike", "block"
]
const FIGHTERS := "res://dungeon/fighters/"
const TABLE := "user://dungeon_table.json"
const PAUSE_SECONDS := 2.5

## Carries the choice of who plays over a restart.
static var _restarts_by_hand := false

## 0 is a new fight each time.
@export var fight_seed := 0

var boss: EnemyBrainTopDown

var _is_over := false

@onready var director: EnemyDirector = $EnemyDirector
@onready var knight: Knight = %Knight
@onready var _fighters: Node2D = %Fighters
@onready var _log: CombatLog = $Interface/%Feedback


func _enter_tree() -> void:
	_use_table("res://duel/table.json")


func _ready() -> void:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--seed="):
			fight_seed = argument.get_slice("=", 1).to_int()
	director.seed = fight_seed
	for brain: EnemyBrainTopDown in _fighters.find_children("Brain"):
		_enlist(brain)
	knight.health_changed.connect($Interface/%Health.set_value)
	knight.fell.connect(_finish.bind(false))
	$Autopilot.set_physics_process(not _restarts_by_hand)
	$Controls.set_physics_process(_restarts_by_hand)
	$Interface/%Pilot.visible = not _restarts_by_hand
	_restarts_by_hand = false


## The rest of the demo has no use for this table.
func _exit_tree() -> void:
	EnemyAttackRegistry.load_table(ProjectSettings.get_setting("enemy_attacks/table_path"))


func _unhandled_input(event: InputEvent) -> void:
	if $Autopilot.is_physics_processing() and CONTROLS.any(event.is_action_pressed):
		_restart(true)


## Loads a table of the 3D demos. Only the scenes that it summons are swapped, for those of sprites.
func _use_table(path: String) -> void:
	var folders := RegEx.create_from_string("res://[\\w/]+/")
	var text := folders.sub(FileAccess.get_file_as_string(path), FIGHTERS, true)
	FileAccess.open(TABLE, FileAccess.WRITE).store_string(text)
	EnemyAttackRegistry.load_table(TABLE)


func _enlist(brain: EnemyBrainTopDown) -> void:
	var who: String = brain.enemy_data.id.capitalize()
	brain.add_sibling(Feedback.new())
	brain.summoned.connect(_enlist)
	brain.hit_landed.connect(_tell.bind("%s hits you with %s", who, Effects.RED))
	brain.hit_dodged.connect(_tell.bind("You dodge %s's %s", who, Color.LIGHT_GRAY))
	brain.hit_blocked.connect(_tell.bind("You block %s's %s", who, Effects.BLUE))
	brain.hit_parried.connect(_tell.bind("You parry %s's %s", who, Effects.GOLD))
	brain.died.connect(_on_died.bind(brain.get_parent(), who))
	brain.death_finished.connect(brain.get_parent().queue_free)


func _tell(target: Node2D, hit: Dictionary, line: String, who: String, color: Color) -> void:
	if target == knight:
		_log.write(line % [who, hit.attack_id], color)


func _on_died(body: Node, who: String) -> void:
	_log.write("%s falls" % who, Effects.GREEN)
	if not body.is_in_group("enemies"):
		return
	body.remove_from_group("enemies")
	if get_tree().has_group("enemies"):
		return
	if boss:
		_finish(true)
	else:
		create_tween().tween_callback(_bring_boss).set_delay(PAUSE_SECONDS)


func _bring_boss() -> void:
	if _is_over:
		return
	# The boss's table has no entry for the squire.
	for brain in _fighters.find_children("Brain"):
		brain.get_parent().free()
	_use_table("res://boss/table.json")
	knight.health = Knight.MAX_HEALTH
	var body: Node2D = load(FIGHTERS + "forgemaster.tscn").instantiate()
	body.modulate.a = 0
	body.create_tween().tween_property(body, "modulate:a", 1, 0.6)
	_fighters.add_child(body)
	boss = body.get_node("Brain")
	_enlist(boss)
	%BossBar.brain = boss
	_log.write("The Forgemaster comes", Effects.GOLD)


func _finish(is_won: bool) -> void:
	if _is_over:
		return
	_is_over = true
	$Interface/%Outcome.text = "Victory!" if is_won else "Defeat"
	_log.write($Interface/%Outcome.text)
	finished.emit(is_won)
	if get_tree().current_scene == self:
		var then := _restart.bind($Controls.is_physics_processing())
		if DisplayServer.get_name() == "headless":
			then = get_tree().quit
		create_tween().tween_callback(then).set_delay(PAUSE_SECONDS)


func _restart(is_by_hand: bool) -> void:
	_restarts_by_hand = is_by_hand
	get_tree().reload_current_scene()
