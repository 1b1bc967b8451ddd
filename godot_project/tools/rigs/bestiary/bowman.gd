extends "../rig.gd"
## A hooded archer, with a longbow in his left hand and a quiver on his back.

const HOOD := Color("3f8a4a")
const LEATHER := Color("7a5233")
const SKIN := Color("e8b78c")
const WOOD := Color("d6a35c")


func shape() -> void:
	joint("body", "", v(0, 0.85))
	box(HOOD, v(0, 0.82), v(0.52, 0.34, 0.38), 0.75)
	box(LEATHER, v(0, 1.2), v(0.4, 0.46, 0.28), 1.15)
	rod(HOOD, v(0, 1.3), v(0, 1.52), 0.38, 0.16)
	joint("quiver", "body", v(-0.1, 1.2, -0.24))
	rod(LEATHER, v(0.05, 0.9, -0.26), v(-0.2, 1.5, -0.3), 0.1, 0.12)
	rod(IVORY, v(-0.2, 1.5, -0.3), v(-0.29, 1.72, -0.31), 0.05, 0.1)
	joint("head", "body", v(0, 1.46))
	ball(HOOD, v(0, 1.67, -0.03), v(0.48, 0.48, 0.48))
	rod(HOOD, v(0, 1.76, -0.12), v(0, 1.88, -0.5), 0.15)
	ball(SKIN, v(0, 1.64, 0.11), v(0.32, 0.32, 0.28))
	ball(INK, v(0.07, 1.67, 0.23), v(0.06, 0.07, 0.05))
	pair("leg", "body", v(0.13, 0.75))
	rod(IRON, v(0.13, 0.75), v(0.14, 0.1), 0.1, 0.08)
	box(LEATHER, v(0.14, 0.1, 0.05), v(0.18, 0.2, 0.32), 0.7)
	pair("arm", "body", v(0.3, 1.36))
	rod(HOOD, v(0.31, 1.36), v(0.36, 0.85), 0.09, 0.07)
	ball(SKIN, v(0.36, 0.8), v(0.16, 0.16, 0.16))
	joint("bow", "arm_l", v(0.36, 0.8))
	for end: float in [-1, 1]:
		var bend := v(0.36, 0.8 - 0.06, 0.38 * end)
		rod(WOOD, v(0.36, 0.72), bend + v(0, 0.04), 0.05, 0.045)
		rod(WOOD, bend + v(0, 0.04), v(0.36, 1.02, 0.72 * end), 0.045, 0.025)
	rod(IVORY, v(0.36, 1.02, -0.72), v(0.36, 1.02, 0.72), 0.012, 0.012)
	joint("arrow", "bow", v(0.36, 0.8))
	rod(IVORY, v(0.32, 1.25), v(0.32, 0.5), 0.02, 0.02)
	rod(STEEL, v(0.32, 0.5), v(0.32, 0.34), 0.06)
	conceal()


func animate() -> void:
	var stance := {arm_l = v(-15), bow = v(-20)}
	breathe("wat", stance)
	stride("wlk", 0.85, 24, stance)
	stride("run", 0.5, 40, plus(stance, {body = v(14)}))
	var aimed := {body = v(0, -60), head = v(0, 55), arm_l = v(-90, 55), leg = v(0, 0, 10)}
	var nocked := plus(aimed, {arm_r = v(-90, 85), arrow_grow = SHOWN})
	var drawn := plus(nocked, {arm_r_at = v(-0.25, 0, 0.1), arrow_at = v(0, 0.15), body = v(-4)})
	var loosed := plus(aimed, {arm_r = v(-80, -40), bow = v(10)})
	var opens := window("shoot").x
	var keys: Dictionary[float, Dictionary] = {0.0: stance, opens * 0.45: nocked, opens: drawn}
	keys.merge({opens + 0.03: loosed, 0.75: loosed, 1.0: stance})
	clip("shoot", 1.3, keys)
	var cocked := {body = v(14), leg_r = v(40), leg_l = v(-14), arm = v(-20, 0, 20)}
	var kicked := {body = v(-22), body_at = v(0, 0, 0.3), leg_r = v(-75), leg_l = v(30)}
	strike("kick", 0.8, cocked, kicked.merged({arm = v(25, 0, 40), head = v(18)}), stance)
	flinch("dmg", stance)
	collapse(
		{body = v(86), body_at = v(0, -0.64), arm = v(0, 0, 70), bow = v(0, 80)}, "ded", stance
	)
