extends "../figure.gd"
## What surrounds the boss's floor: a kerb, braziers, a lake of lava and the furnace behind it.

const BASALT := Color("3b3644")
const STONE := Color("6a6172")
const BRASS := Color("a37c38")
const LAVA := Color("a82e12")
const FLAME := Color("ffb43d")
const RADIUS := 10.0
const SIDES := 16


func shape() -> void:
	glow(LAVA)
	glow(FLAME)
	joint("forge", "", v())
	box(LAVA, v(0, -2.5), v(90, 1, 70))
	# The other half is the mirror image.
	for side in SIDES >> 1:
		var from := _rim(side)
		var to := _rim(side + 1)
		rod(STONE, from + v(0, 0.15), to + v(0, 0.15), 0.4, 0.4)
		fin(BASALT, [from * 0.46, to * 0.46, to * 0.41, from * 0.41].map(_sunk))
	for corner in (SIDES >> 1) + 1:
		rod(BASALT, _rim(corner) + v(0, -2), _rim(corner) + v(0, 0.75), 0.75, 0.5)
	for corner: int in [3, 5, 7]:
		_brazier(_rim(corner))
	_furnace()
	_crust()


func _rim(corner: int) -> Vector3:
	return Vector3.BACK.rotated(Vector3.UP, TAU * corner / SIDES) * RADIUS


## An inlay must lie under the marks of attacks.
func _sunk(point: Vector3) -> Vector3:
	return point + v(0, -0.015)


func _brazier(foot: Vector3) -> void:
	rod(BASALT, foot, foot + v(0, 2.0), 0.45, 0.32)
	rod(BRASS, foot + v(0, 2.0), foot + v(0, 2.45), 0.32, 0.7)
	rod(FLAME, foot + v(0, 2.4), foot + v(0, 3.5), 0.5)


func _furnace() -> void:
	box(BASALT, v(0, 3, -16), v(44, 12, 3))
	box(STONE, v(0, 2, -14.2), v(7, 9, 2), 0.8)
	box(FLAME, v(0, 0, -13.4), v(3.6, 4.6, 0.6), 0.8)
	for x: float in [0.0, 0.9]:
		box(INK, v(x, 0, -13.05), v(0.3, 4.6, 0.2))
	for x: float in [6.5, 12.5, 18.5]:
		box(STONE, v(x, 2, -14.2), v(1.8, 9, 1.6), 0.8)
		box(LAVA, v(x + 3, 0.5, -14.4), v(1.2, 5.5, 0.4))
		box(BRASS, v(x + 3, 3.3, -14.2), v(1.7, 0.5, 1))


func _crust() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 3
	for _slab in 70:
		var way := Vector3.BACK.rotated(Vector3.UP, random.randf_range(0.05, PI - 0.05))
		var foot := way * random.randf_range(12, 24) + v(0, -2.1)
		var width := random.randf_range(0.7, 2.1)
		var top := foot + v(0, random.randf_range(0.2, 0.9))
		rod(BASALT.darkened(random.randf() * 0.4), foot, top, width, width * 0.8)
