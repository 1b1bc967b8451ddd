extends CharacterBody3D
## Walks its beat, and decides for itself when to attack. Its brain has `autonomous` off.

const SPEED := 2.5
const CHALLENGE_RANGE := 3.5
const REST_SECONDS := 3.0

@export var beat: Array[Vector3] = []

var _post := 0
var _rest := 0.0

@onready var brain: EnemyBrain = $EnemyBrain
@onready var clips: AnimationPlayer = $Model/AnimationPlayer


func _ready() -> void:
	brain.attack_finished.connect(_on_attack_finished)
	brain.died.connect(remove_from_group.bind("enemies"))
	brain.death_finished.connect(queue_free)


func _physics_process(delta: float) -> void:
	# While it attacks, is hurt or is dead, the brain has the body and the rig.
	if brain.get_state() != EnemyBrain.IDLE:
		return
	_rest -= delta
	var target := brain.get_target()
	if _rest <= 0 and target and _way_to(target.global_position).length() < CHALLENGE_RANGE:
		_rest = REST_SECONDS
		brain.start_attack("dash")
	else:
		_walk_the_beat(delta)


func _on_attack_finished(attack_id: String) -> void:
	if attack_id == "dash":
		brain.start_attack("slash")


func _walk_the_beat(delta: float) -> void:
	var way := _way_to(beat[_post])
	if way.length() < 0.2:
		_post = (_post + 1) % beat.size()
	rotation.y = rotate_toward(rotation.y, atan2(way.x, way.z), 8 * delta)
	velocity = way.normalized() * SPEED + Vector3.UP * velocity.y + get_gravity() * delta
	move_and_slide()
	clips.play("Walk")


func _way_to(point: Vector3) -> Vector3:
	return (point - global_position).slide(Vector3.UP)
