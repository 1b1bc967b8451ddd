extends Node3D
## The duel for two, over ENet. The host runs the fight and both knights. The guest sends its
## controls, and its enemies are puppets. The autopilot plays each side until a key is pressed.

signal enlisted(brain: EnemyBrain)

const Autopilot := preload("res://duel/autopilot.gd")
const Duel := preload("res://duel/duel.gd")
const Feedback := preload("res://duel/feedback.gd")
const Knight := preload("knight.gd")
const Link := preload("link.gd")
const Plate := preload("res://duel/plate.gd")
const POSTS: Dictionary[PackedScene, Vector3] = {
	preload("res://duel/fighters/swordsman.tscn"): Vector3(8.5, 0.9, 0),
	preload("res://duel/fighters/archer.tscn"): Vector3(0, 2.9, -4.8),
	preload("res://duel/fighters/mage.tscn"): Vector3(-6, 0.9, -1.5),
}

## This player's own.
var knight: Knight

@onready var director: EnemyDirector = $EnemyDirector
@onready var autopilot: Autopilot = $Autopilot
@onready var feedback: Feedback = $Interface/%Feedback
@onready var link: Link = $Link


func _ready() -> void:
	for region: NavigationRegion3D in find_children("*", "NavigationRegion3D"):
		region.bake_navigation_mesh(false)
	link.reported.connect(feedback.write)
	link.open(OS.get_cmdline_user_args())
	knight = $Host if link.is_host else $Guest
	autopilot.knight = knight
	$Controls.player = knight
	$Controls.set_physics_process(false)
	knight.health_changed.connect($Interface/%Health.set_value)
	for each: Knight in [$Host, $Guest]:
		each.is_simulated = link.is_host
		link.replicate(each, Knight.REPLICATED)
	$Fighters.child_entered_tree.connect(_on_fighter_entered)
	if link.is_host:
		($Guest as Knight).set_present(false)
		multiplayer.peer_connected.connect($Guest.set_present.bind(true).unbind(1))
		multiplayer.peer_disconnected.connect($Guest.set_present.bind(false).unbind(1))
		$Fighters.child_exiting_tree.connect(_send_in.unbind(1), CONNECT_DEFERRED)
		_send_in()


func _unhandled_input(event: InputEvent) -> void:
	if Duel.CONTROLS.any(event.is_action_pressed):
		autopilot.set_physics_process(false)
		$Controls.set_physics_process(true)
		$Interface/%Pilot.hide()


## A new round, once the last has been cleared away. The MultiplayerSpawner makes the guest's
## copies, of summoned hounds too.
func _send_in() -> void:
	if is_inside_tree() and $Fighters.get_child_count() == 0:
		for scene in POSTS:
			var body: Node3D = scene.instantiate()
			body.position = POSTS[scene]
			$Fighters.add_child(body, true)


func _on_fighter_entered(body: Node) -> void:
	var brain: EnemyBrain = body.get_node("EnemyBrain")
	brain.puppet = not link.is_host
	link.replicate(body, ["EnemyBrain:puppet_state"])
	body.ready.connect(_enlist.bind(brain), CONNECT_ONE_SHOT)


func _enlist(brain: EnemyBrain) -> void:
	var body: CharacterBody3D = brain.get_parent()
	body.add_child(Plate.new())
	feedback.follow(brain)
	autopilot.watch(brain)
	brain.died.connect(body.remove_from_group.bind("enemies"))
	brain.died.connect(body.set_collision_layer.bind(0))
	body.tree_exiting.connect(autopilot.forget.bind(brain))
	if link.is_host:
		brain.death_finished.connect(body.queue_free)
	enlisted.emit(brain)
