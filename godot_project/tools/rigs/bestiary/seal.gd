extends "../rig.gd"
## A seal with a horn of ice.

var coat := Color("cfe6f7")
var spots := Color("5f8fc9")
var ice := Color("5fe0ff")


func shape() -> void:
	glow(ice)
	joint("body", "", v(0, 0.35))
	ball(coat, v(0, 0.42, -0.05), v(1, 0.84, 1.45))
	for z: float in [-0.05, -0.38]:
		rod(spots, v(0.14, 0.7, z), v(0.26, 1.02, z - 0.18), 0.13)
	joint("head", "body", v(0, 0.55, 0.35))
	rod(coat, v(0, 0.45, 0.3), v(0, 1, 0.48), 0.42, 0.3)
	ball(coat, v(0, 1.12, 0.52), v(0.68, 0.62, 0.68))
	ball(spots, v(0.1, 1.02, 0.83), v(0.26, 0.2, 0.2))
	ball(INK, v(0, 1.11, 0.9), v(0.13, 0.1, 0.1))
	ball(INK, v(0.18, 1.23, 0.77), v(0.13, 0.15, 0.1))
	rod(IVORY, v(0.12, 0.98, 0.86), v(0.14, 0.64, 0.92), 0.055)
	joint("horn", "head", v(0, 1.35, 0.6))
	rod(ice, v(0, 1.33, 0.6), v(0, 1.9, 0.85), 0.11)
	pair("arm", "body", v(0.4, 0.3, 0.3))
	fin(spots, [v(0.35, 0.35, 0.5), v(0.95, 0.04, 0.45), v(0.9, 0.04, 0.12), v(0.4, 0.33, 0.1)])
	joint("tail", "body", v(0, 0.35, -0.55))
	rod(coat, v(0, 0.38, -0.5), v(0, 0.3, -1.25), 0.34, 0.12)
	fin(spots, [v(0, 0.3, -1.1), v(0.55, 0.4, -1.55), v(0.3, 0.45, -1.75), v(0, 0.36, -1.42)])


func animate() -> void:
	breathe("wat")
	var hump := {
		body = v(7), head = v(-10), tail = v(14), arm = v(0, 30), body_grow = v(0, 0.06, -0.06)
	}
	sway("wlk", 0.7, hump)
	sway("run", 0.38, hump, {head = v(18)})
	whirl("atk1", 1.2, {body = v(0, -60), head = v(0, 50), tail = v(55, -50)}, REST)
	var reared := {
		body = v(-32), body_at = v(0, 0.15), head = v(-15), tail = v(45), arm = v(0, 0, 70)
	}
	reared.horn_grow = v(0.9, 0.9, 0.9)
	strike("atk2", 1.3, reared, {head = v(58), body_at = v(0, 0, 0.2), tail = v(35)})
	flinch()
	collapse({body = v(0, 0, 110), head = v(50), arm = v(0, 0, 30)})
