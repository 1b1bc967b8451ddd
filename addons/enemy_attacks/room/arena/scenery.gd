extends RefCounted
## The floor, the walls and the light.

const FLOOR := preload("floor.gdshader")
## A physics layer that a model's own colliders are unlikely to be on.
const LAYER := 1 << 30
const HALF_SIDE := 20.0
const WALL_HEIGHT := 6.0


static func build(arena: Node3D) -> void:
	light(arena, true)
	var solids := StaticBody3D.new()
	solids.collision_layer = LAYER
	var side := HALF_SIDE * 2 + 2
	add_box(solids, Vector3(0, -0.5, 0), Vector3(side, 1, side))
	for way: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		var size := Vector3(side, WALL_HEIGHT, side) - way.abs() * (side - 1)
		add_box(solids, way * (HALF_SIDE + 0.5) + Vector3.UP * WALL_HEIGHT / 2, size)
	arena.add_child(solids)
	arena.add_child(ground(HALF_SIDE * 2))


## The look of a square floor.
static func ground(side: float) -> MeshInstance3D:
	var square := MeshInstance3D.new()
	square.mesh = PlaneMesh.new()
	square.mesh.size = Vector2.ONE * side
	square.material_override = ShaderMaterial.new()
	square.material_override.shader = FLOOR
	return square


static func light(parent: Node, is_arena: bool) -> void:
	var sun := DirectionalLight3D.new()
	sun.rotation = Vector3(-0.95, 0.5, 0)
	# The Compatibility renderer makes a light that casts shadows much brighter.
	var is_glaring := (
		is_arena and RenderingServer.get_current_rendering_method() == "gl_compatibility"
	)
	sun.light_energy = 0.25 if is_glaring else 0.8
	sun.shadow_enabled = is_arena
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 40
	var air := WorldEnvironment.new()
	air.environment = Environment.new()
	if is_arena:
		air.environment.background_mode = Environment.BG_COLOR
		air.environment.background_color = Color("0b0e14")
	air.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	air.environment.ambient_light_color = Color("b4bfdc")
	air.environment.ambient_light_energy = 0.6
	parent.add_child(sun)
	parent.add_child(air)


static func add_box(body: StaticBody3D, centre: Vector3, size: Vector3) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	collider.position = centre
	body.add_child(collider)
