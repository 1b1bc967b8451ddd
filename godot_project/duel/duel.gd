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
const QuickSave := preload("res://quick_save.gd")
const CONTROLS: Array[String] = [
	"move_left", "move_right", "move_up", "move_down", "dodge", "strike", "block", "jump"
]
const HEALTH_PER_KILL := 10
const PAUSE_SECONDS := 2.5

## Carries the choice of who plays over a restart.
static var _restarts_by_hand := false
## The save that the next duel begins from.
static var _resumed := {}

## 0 is a new fight each time.
@export var fight_seed := 0

var quick_save := QuickSave.new()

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
		_enlist(fighter)
	# A load makes summoned enemies with no signal, so they are looked for here.
	$Fighters.child_entered_tree.connect(
		func(body: Node) -> void: body.ready.connect(_enlist.bind(body), CONNECT_ONE_SHOT)
	)
	quick_save.reported.connect(feedback.write)
	add_child(quick_save)
	knight.health_changed.connect($Interface/%Health.set_value)
	knight.fell.connect(_finish.bind(false))
	hand_over(not _restarts_by_hand)
	_restarts_by_hand = false
	if _resumed:
		_load.call_deferred(_resumed)
		_resumed = {}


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


func capture() -> Dictionary:
	var living := $Fighters.get_children().filter(_is_alive)
	return {
		"living": living.map(func(body: Node) -> StringName: return body.name),
		"knight": knight.capture(),
		"fight": director.save_state(),
	}


## The scene is made anew, since the dead have been freed.
func resume(saved: Dictionary) -> void:
	_resumed = saved
	_restart(not autopilot.is_physics_processing())


func _load(saved: Dictionary) -> void:
	knight.resume(saved.knight)
	if not director.load_state(saved.fight):
		return
	for body in $Fighters.get_children():
		if body.name not in saved.living:
			body.free()
	feedback.write("Loaded")
	if not get_tree().has_group("enemies"):
		_finish(true)


static func _is_alive(body: Node) -> bool:
	return (body.get_node("EnemyBrain") as EnemyBrain).get_state() != EnemyBrain.DEAD


func _enlist(body: Node3D) -> void:
	var brain: EnemyBrain = body.get_node("EnemyBrain")
	body.add_child(Plate.new())
	feedback.follow(brain)
	autopilot.watch(brain)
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
