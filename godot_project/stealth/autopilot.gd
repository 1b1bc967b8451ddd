extends Node
## Slips past behind the watchman's back, takes the gem, and draws him off with a stone to get away.

const Thief := preload("thief.gd")
const WAY_IN: Array[Vector3] = [Vector3(-3.2, 0, 4), Vector3(-3.2, 0, -4.6), Vector3(0, 0, -5.6)]
const WAY_OUT: Array[Vector3] = [Vector3(-3.2, 0, -4.6), Vector3(-3.2, 0, 4), Vector3(0, 0, 4.2)]
const STONE_SPOT := Vector3(8, 0, -4.5)

@export var thief: Thief
@export var watchman: EnemyBrain

## Each returns true once it is done.
var _steps: Array[Callable] = []


func _ready() -> void:
	_steps.append(_has_his_back_turned)
	_steps.append_array(WAY_IN.map(func(place: Vector3) -> Callable: return _go.bind(place)))
	_steps.append_array([_is_coming_back, _throw, _has_his_back_turned])
	_steps.append_array(WAY_OUT.map(func(place: Vector3) -> Callable: return _go.bind(place)))


func _physics_process(_delta: float) -> void:
	thief.steer = Vector3.ZERO
	if _steps and _steps[0].call():
		_steps.pop_front()


func _has_his_back_turned() -> bool:
	var body: Node3D = watchman.get_parent()
	return body.position.x > 1 and body.basis.z.x > 0.5


func _is_coming_back() -> bool:
	var body: Node3D = watchman.get_parent()
	return body.position.x < 2 and body.basis.z.x < 0


func _throw() -> bool:
	thief.throw_at(STONE_SPOT)
	return true


func _go(place: Vector3) -> bool:
	var way := (place - thief.position).slide(Vector3.UP)
	thief.steer = way.normalized()
	return way.length() < 0.2
