extends Camera3D
## Looks down on its subject from the south, and trails it softly.

const STIFFNESS := 4.0
## The focus stays inside this part of the floor, so that the view is mostly arena.
const BOUNDS := AABB(Vector3(-8, 0, -6), Vector3(16, 2, 11))

@export var subject: Node3D
## If set, it looks between the two.
@export var rival: Node3D
@export var offset := Vector3(0, 14, 15)

var _focus := Vector3.ZERO


func _ready() -> void:
	frame(_focus)


func _physics_process(delta: float) -> void:
	var middle := subject.global_position.lerp((rival if rival else subject).global_position, 0.5)
	var wanted := (middle + Vector3.FORWARD).clamp(BOUNDS.position, BOUNDS.end)
	_focus = _focus.lerp(wanted, 1 - exp(-STIFFNESS * delta))
	frame(_focus)


func frame(point: Vector3) -> void:
	look_at_from_position(point + offset, point)
