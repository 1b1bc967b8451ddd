extends RefCounted
## Bodies and blocks of many shapes. Nothing here enters the tree.

const KINDS := ["capsule", "cylinder", "box", "hull", "centred", "scaled", "on_a_ray"]


## A body of one of KINDS that stands on `feet`. A capsule is never lower than it is wide.
static func body(kind: String, radius: float, height: float, feet: Vector3) -> CharacterBody3D:
	var made := CharacterBody3D.new()
	var collider := CollisionShape3D.new()
	made.add_child(collider)
	made.position = feet
	collider.position.y = height / 2
	match kind:
		"cylinder":
			collider.shape = CylinderShape3D.new()
			collider.shape.radius = radius
			collider.shape.height = height
		"box":
			collider.shape = BoxShape3D.new()
			collider.shape.size = Vector3(2 * radius, height, 2 * radius)
		"hull":
			collider.shape = _prism(radius, height)
		"centred":
			collider.shape = _capsule(radius, height)
			collider.position.y = 0
			made.position.y += height / 2
		"scaled":
			collider.shape = _capsule(0.5, height * 0.5 / radius)
			collider.position.y = collider.shape.height / 2
			made.scale = Vector3.ONE * radius / 0.5
		"on_a_ray":
			collider.shape = _capsule(radius, height * 0.8)
			collider.position.y = height - collider.shape.height / 2
			made.add_child(_leg(height / 2))
		_:
			collider.shape = _capsule(radius, height)
	return made


## The least height of a body of this kind.
static func lowest(kind: String, radius: float) -> float:
	if kind in ["cylinder", "box", "hull"]:
		return 0.3
	return radius * (2.5 if kind == "on_a_ray" else 2.0)


## The width that it needs however it is turned.
static func width(kind: String, radius: float) -> float:
	return 2 * radius * (sqrt(2) if kind == "box" else 1.0)


## The triangles of a box.
static func faces(size: Vector3) -> PackedVector3Array:
	var corners := PackedVector3Array()
	for axis in 3:
		for side in [-1.0, 1.0]:
			for corner in [[-1, -1], [-1, 1], [1, 1], [-1, -1], [1, 1], [1, -1]]:
				var point := Vector3.ZERO
				point[axis] = side
				point[(axis + 1) % 3] = corner[0] * side
				point[(axis + 2) % 3] = corner[1]
				corners.append(point * size / 2)
	return corners


## A box, as a primitive or as the triangle mesh that an imported level has.
static func block(place: Transform3D, size: Vector3, is_mesh: bool) -> StaticBody3D:
	var collider := CollisionShape3D.new()
	if is_mesh:
		collider.shape = ConcavePolygonShape3D.new()
		collider.shape.set_faces(faces(size))
	else:
		collider.shape = BoxShape3D.new()
		collider.shape.size = size
	var made := StaticBody3D.new()
	made.add_child(collider)
	made.transform = place
	return made


static func _capsule(radius: float, height: float) -> CapsuleShape3D:
	var shape := CapsuleShape3D.new()
	shape.radius = radius
	shape.height = maxf(height, 2 * radius)
	return shape


static func _prism(radius: float, height: float) -> ConvexPolygonShape3D:
	var points := PackedVector3Array()
	for corner in 16:
		var level := Vector2.from_angle(corner % 8 * TAU / 8) * radius
		points.append(Vector3(level.x, height / 2 * (1 if corner < 8 else -1), level.y))
	var shape := ConvexPolygonShape3D.new()
	shape.points = points
	return shape


static func _leg(length: float) -> CollisionShape3D:
	var leg := CollisionShape3D.new()
	leg.shape = SeparationRayShape3D.new()
	leg.shape.length = length
	leg.position.y = length
	leg.rotation.x = PI / 2
	return leg
