extends Node3D
## A watchman on a route. His senses are in table.json, and this script only turns a stone's landing
## into a noise and tells what he does. The autopilot plays until a key is pressed.
##
## Headless, it prints its log and quits.

signal finished

const Feedback := preload("res://duel/feedback.gd")
const Thief := preload("thief.gd")
const CONTROLS: Array[String] = ["move_left", "move_right", "move_up", "move_down", "strike"]
const STONE_CARRIES := 12.0
const WITHIN_REACH := 1.0
const ERRANDS: Dictionary[String, String] = {
	"patrolling": "The watchman walks his route", "searching": "The watchman goes to look"
}

var times_seen := 0

var _errand := ""

@onready var thief: Thief = $Thief
@onready var watchman: EnemyBrain = $Watchman/EnemyBrain
@onready var _gem: Node3D = $Gem
@onready var _hideout := thief.position
@onready var _log: Feedback = $Interface/%Feedback


func _ready() -> void:
	$Yard.bake_navigation_mesh(false)
	$Controls.set_physics_process(false)
	thief.stone_landed.connect($EnemyDirector.make_noise.bind(STONE_CARRIES))
	thief.stone_landed.connect(_log.write.bind("A stone clatters").unbind(1))
	thief.health_changed.connect($Interface/%Health.set_value)
	watchman.target_noticed.connect(_on_noticed.unbind(1))
	watchman.target_lost.connect(_log.write.bind("The watchman has lost you"))
	$Interface/%Pilot.text = "The autopilot is playing. Move to take over."


## The rest of the demo has no use for this table.
func _exit_tree() -> void:
	EnemyAttackRegistry.load_table(ProjectSettings.get_setting("enemy_attacks/table_path"))


func _physics_process(delta: float) -> void:
	_gem.rotate_y(delta)
	if watchman.get_errand() != _errand:
		_errand = watchman.get_errand()
		if _errand in ERRANDS:
			_log.write(ERRANDS[_errand])
	if _gem.visible and _is_at(_gem.position):
		_gem.hide()
		_log.write("You have the gem")
	if not _gem.visible and _is_at(_hideout) and _errand == "patrolling":
		_finish()


func _unhandled_input(event: InputEvent) -> void:
	if CONTROLS.any(event.is_action_pressed):
		$Autopilot.set_physics_process(false)
		$Controls.set_physics_process(true)
		$Interface/%Pilot.hide()


func _is_at(place: Vector3) -> bool:
	return (place - thief.position).slide(Vector3.UP).length() < WITHIN_REACH


func _on_noticed() -> void:
	times_seen += 1
	_log.write("The watchman has noticed you")


func _finish() -> void:
	set_physics_process(false)
	$Interface/%Outcome.text = "Away with the gem!" if times_seen else "Away, and never seen!"
	_log.write($Interface/%Outcome.text)
	finished.emit()
	if get_tree().current_scene == self:
		var is_watched := DisplayServer.get_name() != "headless"
		var then := get_tree().reload_current_scene if is_watched else get_tree().quit
		create_tween().tween_callback(then).set_delay(5)
