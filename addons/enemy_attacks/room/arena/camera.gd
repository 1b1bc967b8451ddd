extends Camera3D
## Keeps the enemy and the dummy in view, from an angle and a distance that the mouse adjusts.

const EASE := 4.0
const RADIANS_PER_PIXEL := 0.006

## The enemy, then the dummy, then any others.
var subjects: Array[Node3D] = []

var _focus := Vector3.ZERO
var _distance := 12.0
var _zoom := 1.0


func _init() -> void:
	fov = 38
	rotation = Vector3(-0.66, 0, 0)
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _process(delta: float) -> void:
	_follow(1 - exp(-EASE * delta))


func snap() -> void:
	_follow(1)


func orbit(pixels: Vector2) -> void:
	rotation.y -= pixels.x * RADIANS_PER_PIXEL
	rotation.x = clampf(rotation.x - pixels.y * RADIANS_PER_PIXEL, -1.5, -0.1)


func zoom(factor: float) -> void:
	_zoom = clampf(_zoom * factor, 0.3, 5.0)


func _follow(share: float) -> void:
	if subjects:
		var covered := AABB(subjects[0].position * basis, Vector3.ZERO)
		for subject in subjects:
			covered = covered.expand(subject.position * basis)
		var middle := basis * covered.get_center()
		# The view is wider than it is tall, so depth needs more room than width.
		var spread := maxf(covered.size.x * 0.9, covered.size.y * 2.2)
		var wanted: float = (maxf(spread, 3.0) + 4.5 + subjects[0].height() * 1.5) * _zoom
		var lift := maxf(0.4, subjects[0].height() * 0.6 - 1.0)
		_focus = _focus.lerp(middle + Vector3.UP * lift, share)
		_distance = lerpf(_distance, wanted, share)
		position = _focus + basis.z * _distance
