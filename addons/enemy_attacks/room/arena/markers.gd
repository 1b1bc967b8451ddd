extends Node3D
## A named pin at each of a boss's places.

const HEIGHT := 1.2


func _init() -> void:
	name = "Markers"


func clear() -> void:
	for child in get_children():
		child.free()


func add(title: String, at: Vector3, color: Color) -> void:
	var paint := StandardMaterial3D.new()
	paint.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	paint.albedo_color = color
	var cone := CylinderMesh.new()
	cone.top_radius = 0.25
	cone.bottom_radius = 0.02
	cone.height = HEIGHT
	var pin := MeshInstance3D.new()
	pin.mesh = cone
	pin.material_override = paint
	pin.position = at + Vector3.UP * HEIGHT / 2
	var words := Label3D.new()
	words.text = title
	words.modulate = color
	words.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	words.fixed_size = true
	words.pixel_size = 0.0008
	words.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM
	words.position.y = HEIGHT / 2
	pin.add_child(words)
	add_child(pin)
