extends "../figure.gd"
## What surrounds the arena and touches nobody: towers, banners, torches, grass and trees.

const STONE := Color("8f7f70")
const ROOF := Color("b5473c")
const CLOTH := Color("35589e")
const GOLD := Color("f2c14e")
const FLAME := Color("ffa63d")
const GRASS := Color("4f7f48")
const PINE := Color("2c6349")
const BARK := Color("5e4230")


func shape() -> void:
	glow(FLAME)
	joint("scenery", "", v())
	box(GRASS, v(0, -0.6), v(90, 1, 70))
	rod(STONE, v(15.2, 0, -11.2), v(15.2, 5, -11.2), 1.7, 1.5)
	rod(ROOF, v(15.2, 5, -11.2), v(15.2, 7.5, -11.2), 2)
	rod(STONE, v(15.2, 0, 11.2), v(15.2, 3.2, 11.2), 1.7, 1.5)
	for x in range(1, 14, 2):
		box(STONE, v(x, 3.75, -10.5), v(1, 0.5, 1))
	for z in range(-8, 9, 2):
		box(STONE, v(14.5, 3.25, z), v(1, 0.5, 1))
	for x: float in [0.0, 6.0, 12.0]:
		_banner(v(x, 3.4, -9.95))
	for x: float in [3.0, 9.0]:
		_torch(v(x, 2.1, -10))
	_plant()


func _banner(top: Vector3) -> void:
	var corners := [v(-0.55), v(0.55), v(0.55, -1.3), v(0, -1.75), v(-0.55, -1.3)]
	fin(CLOTH, Transform3D(Basis.IDENTITY, top) * PackedVector3Array(corners))
	ball(GOLD, top + v(0, -0.75, 0.03), v(0.5, 0.6, 0.08))


func _torch(bracket: Vector3) -> void:
	rod(IRON, bracket, bracket + v(0, 0.5, 0.25), 0.06, 0.16)
	rod(FLAME, bracket + v(0, 0.5, 0.25), bracket + v(0, 1.05, 0.25), 0.17)


func _pine(foot: Vector3, height: float) -> void:
	rod(BARK, foot - v(0, 0.1), foot + v(0, 1.2), 0.29, 0.25)
	rod(PINE, foot + v(0, 1), foot + v(0, height * 0.75), 1.7)
	rod(PINE.lightened(0.08), foot + v(0, height * 0.45), foot + v(0, height), 1.2)


func _plant() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for _tree in 16:
		var foot := v(random.randf_range(1.5, 24), 0, random.randf_range(-19, -13))
		if foot.x > 17:
			foot.z = random.randf_range(-12, 12)
		_pine(foot, random.randf_range(4, 6.5))
	for _bush in 7:
		var centre := v(random.randf_range(1, 13), 0.1, random.randf_range(12, 14))
		ball(PINE.lightened(0.1), centre, v(1.4, 1, 1.2) * random.randf_range(0.7, 1.3))
