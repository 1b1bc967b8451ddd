extends "scenery.gd"
## What surrounds the duel's court, and the trim of its balcony.


func shape() -> void:
	glow(FLAME)
	joint("court", "", v())
	box(GRASS, v(0, -0.6), v(90, 1, 70))
	rod(STONE, v(11.2, 0, -8.2), v(11.2, 5.5, -8.2), 1.5, 1.3)
	rod(ROOF, v(11.2, 5.5, -8.2), v(11.2, 7.5, -8.2), 1.8)
	for x in range(1, 10, 2):
		box(STONE, v(x, 4.75, -7.5), v(1, 0.5, 1))
	for z in range(-5, 5, 2):
		box(STONE, v(10.5, 2.25, z), v(1, 0.5, 1))
	for x: float in [4.5, 8.0]:
		_banner(v(x, 4.3, -6.95))
	_torch(v(2.2, 3, -7))
	box(INK, v(0, 3, -7), v(1.4, 2, 0.1))
	box(STONE, v(0, 2, -4.05), v(6.2, 0.16, 0.4))
	box(STONE, v(2.9, 1.35, -4.05), v(0.4, 2.7, 0.4))
	box(INK, v(0, 0.7, -4), v(1.2, 1.4, 0.06))
	box(INK, v(1.75, 0.7, -4), v(1.2, 1.4, 0.06))
	for foot: Vector3 in [v(13.5, 0, -3), v(14.5, 0, -7), v(16, 0, -11), v(13.2, 0, 1.5)]:
		_pine(foot, 5)
