extends "shooter.gd"
## The shooter's leader: red, with a crown and a wide collar.

const GOLD := Color("f7c948")


func _init() -> void:
	super()
	shell = Color("c9353f")
	lens = Color("ffb14d")


func shape() -> void:
	super()
	select("body")
	rod(GOLD, v(0, 1.48), v(0, 1.62), 0.24, 0.3)
	rod(GOLD, v(0, 1.58, 0.18), v(0, 2.1, 0.26), 0.1)
	rod(GOLD, v(0.2, 1.58), v(0.36, 2), 0.1)
	rod(GOLD, v(0, 1.58, -0.18), v(0, 1.95, -0.3), 0.1)
	fin(shell, [v(0.3, 1.2, 0.15), v(1, 1.25, 0.3), v(0.75, 1.2, -0.2), v(0.3, 1.2, -0.25)])
