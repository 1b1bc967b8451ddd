extends MultiMeshInstance3D
## A horde as one would write it in GDScript: packed arrays, a grid and a MultiMesh. Its members
## only seek and keep apart. They know no walls and no attacks.

const WIDTH := 0.6
const SPEED := 4.5

var _target: Node3D
var _across: int
var _positions := PackedVector2Array()
var _sorted := PackedVector2Array()
var _cells := PackedInt32Array()
var _starts := PackedInt32Array()
var _buffer := PackedFloat32Array()


func _init(target: Node3D, reach: float) -> void:
	_target = target
	_across = ceili(2 * reach / WIDTH) + 16
	_starts.resize(_across * _across + 1)


func _ready() -> void:
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = CapsuleMesh.new()
	multimesh.custom_aabb = AABB(Vector3.ONE * -1000, Vector3.ONE * 2000)
	multimesh.instance_count = _positions.size()
	_sorted.resize(_positions.size())
	_cells.resize(_positions.size())
	_buffer.resize(_positions.size() * 12)


func _physics_process(delta: float) -> void:
	_sort()
	var goal := Vector2(_target.position.x, _target.position.z)
	var half := _across / 2.0
	for row in _sorted.size():
		var at := _sorted[row]
		var middle := int(at.y / WIDTH + half - 1) * _across + int(at.x / WIDTH + half)
		var push := Vector2.ZERO
		for _line in 3:
			for other in range(_starts[middle - 1], _starts[middle + 2]):
				var away := at - _sorted[other]
				var squared := away.length_squared()
				if squared < WIDTH * WIDTH:
					push += away * (1.0 - squared / (WIDTH * WIDTH))
			middle += _across
		var way := at.direction_to(goal)
		at += way * SPEED * delta + push
		_positions[row] = at
		var first := row * 12
		_buffer[first] = way.y
		_buffer[first + 2] = way.x
		_buffer[first + 3] = at.x
		_buffer[first + 5] = 1.0
		_buffer[first + 8] = -way.x
		_buffer[first + 10] = way.y
		_buffer[first + 11] = at.y
	multimesh.buffer = _buffer


func spawn(at: Vector3) -> void:
	_positions.append(Vector2(at.x, at.z))


func _sort() -> void:
	var half := _across / 2.0
	_starts.fill(0)
	for row in _positions.size():
		var at := _positions[row] / WIDTH
		var cell := int(at.y + half) * _across + int(at.x + half)
		_cells[row] = cell
		_starts[cell] += 1
	var end := 0
	for cell in _starts.size():
		end += _starts[cell]
		_starts[cell] = end
	for row in _positions.size():
		var cell := _cells[row]
		_starts[cell] -= 1
		_sorted[_starts[cell]] = _positions[row]
