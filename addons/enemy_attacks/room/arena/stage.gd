extends Node3D
## What the fight stands on: a boss's arena scene, or else the plain floor.

const Scenery := preload("scenery.gd")
## Metres that the dummy steps up, and that it is willing to drop.
const STEP := 0.6
const DROP := 3.0
## How far above a place its floor is looked for, if there is none at its own height.
const HIGHEST := 30.0
const FARTHEST_PICK := 500.0

var is_plain := true


func _init() -> void:
	name = "Stage"
	Scenery.build(self)


## Takes in an arena scene, or for null goes back to the plain floor.
func set_scene(scene: Node3D) -> void:
	if is_plain and scene == null:
		return
	is_plain = scene == null
	for child in get_children():
		child.free()
	if is_plain:
		Scenery.build(self)
		return
	# The room brings its own fighters and its own camera.
	for brain: Variant in _all(scene, "EnemyBrain"):
		if is_instance_valid(brain) and brain.get_parent() != scene:
			brain.get_parent().free()
	for kind: String in ["Camera3D", "EnemyDirector", "EnemyAttackRegistry"]:
		for node: Variant in _all(scene, kind):
			if is_instance_valid(node):
				node.free()
	if _solids(scene).is_empty():
		for mesh: MeshInstance3D in _all(scene, "MeshInstance3D"):
			if mesh.mesh:
				mesh.create_trimesh_collision()
	for solid: Node in _solids(scene):
		solid.collision_layer |= Scenery.LAYER
	if _all(scene, "Light3D").is_empty() and _all(scene, "WorldEnvironment").is_empty():
		Scenery.light(self, true)
	add_child(scene)


## The place on the floor under or over `at`, or `at` itself where there is none.
func on_floor(at: Vector3) -> Vector3:
	for height: float in [] if is_plain else [STEP, HIGHEST]:
		var hit := _cast(at + Vector3.UP * height, at + Vector3.DOWN * HIGHEST)
		if hit:
			return hit.position
	return Vector3(at.x, 0, at.z) if is_plain else at


## Where someone of this radius ends up who walks from one place to another.
func walk(from: Vector3, to: Vector3, radius: float) -> Vector3:
	if is_plain:
		return to.clampf(radius - Scenery.HALF_SIDE, Scenery.HALF_SIDE - radius)
	if from == to:
		return to
	var knee := Vector3.UP * STEP
	var wall := _cast(from + knee, to + knee + from.direction_to(to) * radius)
	if wall:
		to = from + (to - from).slide(wall.normal)
		if _cast(from + knee, to + knee + from.direction_to(to) * radius):
			return from
	var ground := _cast(to + knee, to + Vector3.DOWN * DROP)
	if ground:
		return ground.position
	# It keeps off ledges, unless it has been put where there is no floor.
	return from if _cast(from + knee, from + Vector3.DOWN * DROP) else to


## The floor that a ray points at, or null. It goes through walls, since those may be unseen.
func pick(from: Vector3, way: Vector3) -> Variant:
	var hit := _cast(from, from + way * FARTHEST_PICK)
	for _wall in 8:
		if hit and hit.normal.y < 0.5:
			hit = _cast(hit.position + way * 0.01, from + way * FARTHEST_PICK)
	return hit.position if hit else Plane.PLANE_XZ.intersects_ray(from, way)


func _cast(from: Vector3, to: Vector3) -> Dictionary:
	var ray := PhysicsRayQueryParameters3D.create(from, to, Scenery.LAYER)
	return get_world_3d().direct_space_state.intersect_ray(ray)


static func _solids(scene: Node) -> Array[Node]:
	var collides := func(shape: Node) -> bool: return shape.use_collision
	var shapes := _all(scene, "CSGShape3D").filter(collides)
	return _all(scene, "StaticBody3D") + _all(scene, "GridMap") + shapes


static func _all(scene: Node, kind: String) -> Array[Node]:
	var found := scene.find_children("", kind, true, false)
	if scene.is_class(kind):
		found.append(scene)
	return found
