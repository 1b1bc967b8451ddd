extends Node3D
## A seeded course of obstacles along +Z, which every one of the given bodies can get through.

const Shapes := preload("shapes.gd")
## The cell of its navigation mesh, which the map must be given too.
const CELL := Vector2(0.125, 0.05)
const SLAB := 0.2
const WALL_HEIGHT := 5.0

## What it was built from, for a report.
var parts := []
var width: float
var has_mesh: bool
## The middle of the floor's far edge, so far.
var end := Vector3.ZERO
var lowest := 0.0

var _random: RandomNumberGenerator
var _needs: Dictionary
var _is_mesh: bool
var _has_sides: bool
var _source := NavigationMeshSourceGeometryData3D.new()


## `needs` has the bodies' greatest `width` and `height`, and their least `radius`.
func _init(random: RandomNumberGenerator, needs: Dictionary):
	_random = random
	_needs = needs
	width = 2 * needs.width + random.randf_range(4.0, 6.0)
	has_mesh = random.randf() < 0.75
	_is_mesh = random.randf() < 0.5
	_has_sides = random.randf() < 0.5
	_landing(3 * needs.width + 2)
	# With no mesh an enemy is not sure to find its way round a bend.
	var kinds := ["planks", "stairs", "ramp", "door", "pit"] + (["baffle"] if has_mesh else [])
	for _part in random.randi_range(2, 4):
		parts.append(kinds[random.randi() % kinds.size()])
		call("_" + parts.back())
		_landing(needs.width + 1.5)
	_landing(3.0)
	_wall(-width / 2, width / 2, 0, true)
	if has_mesh:
		_bake()


func _landing(length: float):
	_floor(-width / 2, width / 2, length)
	_move_on(length)


func _planks():
	var board := _random.randf_range(0.12, 0.6)
	var crack: float = _random.randf_range(0.01, _needs.radius)
	var length := _random.randf_range(2.0, 4.0)
	var run_across := _random.randf() < 0.5
	var count := floori((length if run_across else width) / (board + crack))
	if run_across:
		length = count * (board + crack) + crack
	for index in count:
		var near := index * (board + crack) + crack
		var size := Vector3(width, 0.05, board) if run_across else Vector3(board, 0.05, length)
		var corner := Vector3(0, -0.05, near) if run_across else Vector3(near, -0.05, 0)
		_solid(end + corner + size / 2 + Vector3.LEFT * width / 2, size, _is_mesh)
	# The cracks would cut a baked mesh into strips.
	var cover := Transform3D(Basis(), end + Vector3(0, -SLAB / 2, length / 2))
	_source.add_faces(Shapes.faces(Vector3(width, SLAB, length)), cover)
	_move_on(length)


func _stairs():
	var rise := _random.randf_range(0.1, 0.38)
	var run := maxf(0.28, rise * _random.randf_range(1.4, 2.5))
	var way := _either_way()
	for _stair in _random.randi_range(1, 6):
		end.y += rise * way
		_solid(end + Vector3(0, -0.25, run / 2), Vector3(width, 0.5, run), _is_mesh)
		_move_on(run)


func _ramp():
	var angle := deg_to_rad(_random.randf_range(8, 38)) * _either_way()
	var length := _random.randf_range(2.0, 4.0)
	var way := _opening(0.6) if has_mesh else Vector2(-width, width) / 2
	var tilt := Basis(Vector3.RIGHT, -angle)
	var middle := end + Vector3((way.x + way.y) / 2, length * tan(angle) / 2, length / 2)
	var size := Vector3(way.y - way.x, SLAB, length / cos(angle))
	_solid(middle - tilt.y * SLAB / 2, size, _is_mesh, tilt)
	_move_on(length)
	end.y += length * tan(angle)


func _door():
	var way := _opening(0.08)
	_wall(-width / 2, way.x, 0, _is_mesh)
	_wall(way.y, width / 2, 0, _is_mesh)
	_wall(way.x, way.y, maxf(0.7, _needs.height + _random.randf_range(0.05, 0.6)), _is_mesh)


func _pit():
	var length := _random.randf_range(1.0, 3.5)
	var bridge := _opening(0.3)
	_floor(bridge.x, bridge.y, length)
	_move_on(length)


## Two thin walls, which leave a way past on opposite sides.
func _baffle():
	var side := _either_way()
	for turn in [side, -side]:
		var gap: float = maxf(1.0, _needs.width) + _random.randf_range(0.2, 1.0)
		_wall(turn * -width / 2, turn * (width / 2 - gap), 0, true)
		_landing(_needs.width + 1.2)


## The two sides of a way that is at least `slack` wider than any body.
func _opening(slack: float) -> Vector2:
	var size: float = maxf(1.0, _needs.width) + slack + _random.randf() ** 2
	var middle := _random.randf_range(-0.5, 0.5) * (width - size - 1) if has_mesh else 0.0
	return Vector2(middle - size / 2, middle + size / 2)


func _either_way() -> float:
	return 1.0 if _random.randf() < 0.5 else -1.0


func _floor(left: float, right: float, length: float):
	var middle := end + Vector3((left + right) / 2, -SLAB / 2, length / 2)
	_solid(middle, Vector3(right - left, SLAB, length), _is_mesh)


func _wall(left: float, right: float, bottom: float, is_mesh: bool):
	var middle := end + Vector3((left + right) / 2, (bottom + WALL_HEIGHT) / 2, 0)
	var thickness := _random.randf_range(0.02, 0.3)
	_solid(middle, Vector3(absf(right - left), WALL_HEIGHT - bottom, thickness), is_mesh)


func _move_on(length: float):
	for side in [-1, 1] if _has_sides else []:
		var middle := end + Vector3(side * (width / 2 + 0.025), 2, length / 2)
		_solid(middle, Vector3(0.05, 12, length), true)
	end.z += length
	lowest = minf(lowest, end.y)


func _solid(middle: Vector3, size: Vector3, is_mesh: bool, tilt := Basis()):
	add_child(Shapes.block(Transform3D(tilt, middle), size, is_mesh))
	_source.add_faces(Shapes.faces(size), Transform3D(tilt, middle))


func _bake():
	var mesh := NavigationMesh.new()
	mesh.cell_size = CELL.x
	mesh.cell_height = CELL.y
	mesh.agent_radius = 0.25
	mesh.agent_height = 0.5
	mesh.agent_max_climb = 0.5
	NavigationServer3D.bake_from_source_geometry_data(mesh, _source)
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	add_child(region)
