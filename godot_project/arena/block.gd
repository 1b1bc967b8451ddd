@tool
extends StaticBody3D
## A solid box of the level, standing on its origin.

@export var size := Vector3.ONE:
	set(value):
		size = value
		_rebuild()
## Makes it a wedge that rises along +X.
@export var is_slope := false:
	set(value):
		is_slope = value
		_rebuild()
@export var material: Material:
	set(value):
		material = value
		_rebuild()

var _look := MeshInstance3D.new()
var _collider := CollisionShape3D.new()


func _init() -> void:
	add_child(_look)
	add_child(_collider)


func _rebuild() -> void:
	if is_slope:
		var wedge := PrismMesh.new()
		wedge.left_to_right = 1.0
		wedge.size = size
		_look.mesh = wedge
		_collider.shape = wedge.create_convex_shape()
	else:
		_look.mesh = BoxMesh.new()
		_look.mesh.size = size
		_collider.shape = BoxShape3D.new()
		_collider.shape.size = size
	_look.material_override = material
	_look.position.y = size.y / 2
	_collider.position.y = size.y / 2
