extends Node3D
## A plain figure that faces +Z: the dummy, and the stand-in for an enemy with no model.

const ENEMY := Color("d9735f")
const HEIGHT := 1.7

var _skin := StandardMaterial3D.new()


func _init(color: Color, radius: float) -> void:
	name = "Figure"
	_skin.albedo_color = color
	var trunk := CylinderMesh.new()
	trunk.top_radius = radius * 0.8
	trunk.bottom_radius = radius * 0.45
	trunk.height = HEIGHT * 0.66
	_add(trunk, _skin, Vector3(0, trunk.height / 2, 0))
	var head := SphereMesh.new()
	head.radius = HEIGHT * 0.16
	head.height = head.radius * 2
	_add(head, _skin, Vector3(0, HEIGHT - head.radius, 0))
	var visor := BoxMesh.new()
	visor.size = Vector3(1.4, 0.45, 0.9) * head.radius
	var glass := StandardMaterial3D.new()
	glass.albedo_color = Color("10141c")
	_add(visor, glass, Vector3(0, HEIGHT - head.radius * 0.9, head.radius * 0.6))


func paint(color: Color) -> void:
	_skin.albedo_color = color


func _add(mesh: Mesh, material: Material, at: Vector3) -> void:
	var part := MeshInstance3D.new()
	part.mesh = mesh
	part.material_override = material
	part.position = at
	add_child(part)
