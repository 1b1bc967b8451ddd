extends RefCounted
## The benchmark's level: walled yards of 100 enemies and one player each, so that an enemy has the
## same work at every count.

const Build := preload("../../harness/build.gd")

const ENEMIES := 100
const SIDE := 40.0
## Far enough apart that no enemy is nearer to the next yard's player.
const SPACING := 100.0
const IN_A_ROW := 10
const WORLD_LAYER := 1
const CHARACTER_LAYER := 2
## Floors round a pit, a plateau, pillars and walls, as [centre, size].
const BLOCKS := [
	[Vector3(0, -0.5, -11.5), Vector3(40, 1, 17)],
	[Vector3(0, -0.5, 11.5), Vector3(40, 1, 17)],
	[Vector3(-11.5, -0.5, 0), Vector3(17, 1, 6)],
	[Vector3(11.5, -0.5, 0), Vector3(17, 1, 6)],
	[Vector3(0, 0.75, 17), Vector3(10, 1.5, 6)],
	[Vector3(6, 1.5, 6), Vector3(1.5, 3, 1.5)],
	[Vector3(-6, 1.5, 6), Vector3(1.5, 3, 1.5)],
	[Vector3(0, 1.5, -7), Vector3(7, 3, 0.5)],
	[Vector3(15, 1.5, -8), Vector3(0.5, 3, 8)],
	[Vector3(-14, 1.5, -14), Vector3(6, 3, 0.5)],
	[Vector3(0, 1.5, 20), Vector3(40, 3, 0.5)],
	[Vector3(0, 1.5, -20), Vector3(40, 3, 0.5)],
	[Vector3(20, 1.5, 0), Vector3(0.5, 3, 40)],
	[Vector3(-20, 1.5, 0), Vector3(0.5, 3, 40)],
]


## A player who jogs round the yard, so that the enemies never stop walking.
class Jogger:
	extends CharacterBody3D

	const RADIUS := 11.0
	const SPEED := 2.0

	var centre: Vector3
	var hits := 0
	var _angle := 0.0

	func _physics_process(delta: float) -> void:
		_angle += SPEED / RADIUS * delta
		position = centre + Vector3(cos(_angle), 0, sin(_angle)) * RADIUS

	func take_damage(_amount: int) -> void:
		hits += 1


static func centre_of(yard: int) -> Vector3:
	@warning_ignore("integer_division")
	return Vector3(yard % IN_A_ROW, 0, yard / IN_A_ROW) * SPACING


static func scenery(yard: int, root: Node3D) -> Node3D:
	root.position = centre_of(yard)
	for block: Array in BLOCKS:
		root.add_child(Build.box(block[0], block[1]))
	for side: int in [-1, 1]:
		var ramp := Build.box(
			Vector3(side * 7.5, 0.75, 17), Vector3(Vector2(5, 1.5).length(), 1, 6)
		)
		ramp.rotation.z = -side * atan2(1.5, 5)
		ramp.position -= ramp.basis.y * 0.5
		root.add_child(ramp)
	return root


static func bake_navigation(region: NavigationRegion3D) -> void:
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.geometry_parsed_geometry_type = (
		NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	)
	region.bake_navigation_mesh(false)


static func player(yard: int) -> Jogger:
	var jogger: Jogger = Build.target(centre_of(yard) + Vector3.RIGHT * Jogger.RADIUS, Jogger)
	jogger.centre = centre_of(yard)
	return jogger


## Places on a grid over the open floor, the plateau and its ramps.
static func spots(count := ENEMIES) -> Array[Vector3]:
	var found: Array[Vector3] = []
	var half := floori(sqrt(count) * 0.55)
	for row in range(-half, half + 1):
		for column in range(-half, half + 1):
			var spot := Vector3(column, 0, row) * 17.5 / half
			if spot.z > 14:
				spot.y = clampf((10 - absf(spot.x)) * 0.3, 0, 1.5)
			if _is_free(spot):
				found.append(spot + Vector3.UP * 0.05)
	assert(found.size() >= count, "the yard has room for only %d" % found.size())
	return found.slice(-count)


static func _is_free(spot: Vector3) -> bool:
	var is_in := func(block: Array) -> bool:
		return AABB(block[0] - block[1] / 2, block[1]).grow(0.6).has_point(spot + Vector3.UP)
	return maxf(absf(spot.x), absf(spot.z)) > 3.4 and not BLOCKS.slice(4).any(is_in)
