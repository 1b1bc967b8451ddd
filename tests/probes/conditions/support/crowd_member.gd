extends RefCounted
## One enemy of the soak, and how long it has gone without a sign of life.

const Audit := preload("audit.gd")
## The most seconds in each state. An idle or a chasing enemy may have no one to attack.
const PATIENCE := {
	EnemyBrain.ATTACKING: 25, EnemyBrain.LOAFING: 25, EnemyBrain.HURT: 10, EnemyBrain.DEAD: 10
}

var brain: Node
var body: Node
var audit: Audit
var id: String
var is_buried := false

var _seconds_in_state := 0


func _init(its_brain: Node) -> void:
	brain = its_brain
	body = brain.get_parent()
	id = brain.enemy_data.id
	audit = Audit.new(brain)
	brain.state_changed.connect(_on_life.unbind(2))
	brain.damaged.connect(_on_life.unbind(1))
	brain.death_finished.connect(_on_death_finished)


## Call it once a second.
func faults() -> Array:
	var found := audit.compare(brain).duplicate()
	if is_instance_valid(brain):
		_seconds_in_state += int(brain.can_process() and brain.time_scale > 0)
		if _seconds_in_state > PATIENCE.get(audit.state, INF):
			found.append("it is stuck in the state %d" % audit.state)
		if not body.position.is_finite() or body is Node3D and body.position.y < -1:
			found.append("it has left the level, for %s" % body.position)
	return found.map(func(fault): return "%s: %s" % [id, fault])


func describe() -> String:
	var way = brain.target.global_position - body.global_position
	return "%s in the state %d, %s from its target" % [id, audit.state, way]


func _on_death_finished() -> void:
	is_buried = true


func _on_life() -> void:
	_seconds_in_state = 0
