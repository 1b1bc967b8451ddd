extends Node3D
## The duel. All that its fighters do is in table.json: this script gives them bars, clears away the
## dead and ends the fight. The autopilot plays until a key is pressed.
##
## `scripts/demo --scene=duel --seed=N` fixes the fight. Headless, it prints its log and quits.

signal finished(is_won: bool)

const Autopilot := preload("autopilot.gd")
const Feedback := preload("feedback.gd")
const Knight := preload("knight.gd")
const Plate := preload("plate.gd")
const CONTROLS: Array[String] = [
	"move_left", "move_right", "move_up", "move_down", "dodge", "strike", "block", "jump"
]
const HEALTH_PER_KILL := 10
const PAUSE_SECONDS := 2.5

## Carries the choice of who plays over a restart.
static var _restarts_by_hand := false

## 0 is a new fight each time.
@export var fight_seed := 0

var _is_over := false

@onready var director: EnemyDirector = $EnemyDirector
@onready var knight: Knight = $Knight
@onready var autopilot: Autopilot = $Autopilot
@onready var feedback: Feedback = $Interface/%Feedback
@onready var _outcome: Label = $Interface/%Outcome


func _ready() -> void:
	for region: NavigationRegion3D in find_children("*", "NavigationRegion3D"):
		region.bake_navigation_mesh(false)
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--seed="):
			fight_seed = argument.get_slice("=", 1).to_int()
	if fight_seed:
		director.seed = fight_seed
		autopilot.random.seed = fight_seed
	for fighter in $Fighters.get_children():
		_enlist(fighter.get_node("EnemyBrain"))
	knight.health_changed.connect($Interface/%Health.set_value)
	knight.fell.connect(_finish.bind(false))
	hand_over(not _restarts_by_hand)
	_restarts_by_hand = false


## The rest of the demo has no use for this table.
func _exit_tree() -> void:
	EnemyAttackRegistry.load_table(ProjectSettings.get_setting("enemy_attacks/table_path"))


func _unhandled_input(event: InputEvent) -> void:
	if autopilot.is_physics_processing() and CONTROLS.any(event.is_action_pressed):
		_restart(true)


func hand_over(is_autopilot: bool) -> void:
	autopilot.set_physics_process(is_autopilot)
	$Controls.set_physics_process(not is_autopilot)
	$Interface/%Pilot.visible = is_autopilot


func _enlist(brain: EnemyBrain) -> void:
	var body: Node3D = brain.get_parent()
	body.add_child(Plate.new())
	feedback.follow(brain)
	autopilot.watch(brain)
	brain.summoned.connect(_enlist)
	brain.died.connect(_on_died.bind(body))
	brain.death_finished.connect(body.queue_free)


func _on_died(body: CharacterBody3D) -> void:
	body.collision_layer = 0
	if body.is_in_group("enemies") and knight.is_alive:
		knight.health += HEALTH_PER_KILL
	body.remove_from_group("enemies")
	if not get_tree().has_group("enemies"):
		_finish(true)


func _finish(is_won: bool) -> void:
	if _is_over:
		return
	_is_over = true
	_outcome.text = "Victory!" if is_won else "Defeat"
	feedback.write("%s %s" % [_outcome.text, feedback.summary()])
	finished.emit(is_won)
	if get_tree().current_scene == self:
		var then := _restart.bind(not autopilot.is_physics_processing())
		if DisplayServer.get_name() == "headless":
			then = get_tree().quit
		create_tween().tween_callback(then).set_delay(PAUSE_SECONDS)


func _restart(is_by_hand: bool) -> void:
	_restarts_by_hand = is_by_hand
	get_tree().reload_current_scene()
