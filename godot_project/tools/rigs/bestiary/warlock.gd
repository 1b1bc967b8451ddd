extends "../rig.gd"
## A robed conjurer in a tall hat. The bone `orb` is the light at the head of his staff.

const ROBE := Color("5b3a94")
const TRIM := Color("e0b84f")
const WOOD := Color("6b4a32")
const LIGHT := Color("6cf5c2")


func shape() -> void:
	glow(LIGHT)
	joint("body", "", v(0, 0.85))
	rod(ROBE, v(0, 0.2), v(0, 1.05), 0.46, 0.24)
	rod(TRIM, v(0, 0.16), v(0, 0.24), 0.49, 0.47)
	rod(ROBE, v(0, 1.05), v(0, 1.45), 0.24, 0.3)
	rod(TRIM, v(0, 1), v(0, 1.08), 0.28, 0.27)
	joint("head", "body", v(0, 1.46))
	ball(INK, v(0, 1.62), v(0.4, 0.4, 0.4))
	ball(LIGHT, v(0.08, 1.63, 0.17), v(0.08, 0.06, 0.06))
	rod(IVORY, v(0, 1.54, 0.16), v(0, 1.12, 0.33), 0.13)
	rod(ROBE, v(0, 1.75), v(0, 1.8), 0.42, 0.3)
	rod(ROBE, v(0, 1.8), v(0, 2.35, -0.14), 0.24)
	pair("leg", "body", v(0.14, 0.6))
	rod(INK, v(0.14, 0.6), v(0.14, 0.08), 0.08, 0.07)
	rod(WOOD, v(0.14, 0.07, -0.08), v(0.15, 0.05, 0.36), 0.09)
	pair("arm", "body", v(0.32, 1.36))
	rod(ROBE, v(0.32, 1.38), v(0.42, 0.9), 0.1, 0.16)
	ball(IVORY, v(0.43, 0.84), v(0.15, 0.17, 0.15))
	joint("staff", "arm_r", v(-0.43, 0.84))
	rod(WOOD, v(-0.43, 0.05, 0.04), v(-0.43, 1.7, 0.04), 0.035, 0.05)
	rod(TRIM, v(-0.43, 1.62, 0.04), v(-0.43, 1.76, 0.04), 0.04, 0.13)
	joint("orb", "staff", v(-0.43, 1.88, 0.04))
	ball(LIGHT, v(-0.43, 1.88, 0.04), v(0.26, 0.26, 0.26))


func animate() -> void:
	var stance := {arm_r = v(-45, -15), staff = v(45)}
	breathe("wat", stance)
	stride("wlk", 1.0, 16, plus(stance, {body = v(4)}))
	stride("run", 0.6, 26, plus(stance, {body = v(12), staff = v(15)}))
	var flare := {orb_grow = Vector3.ONE * 0.9}
	var gathered := {body = v(-8, -35), head = v(0, 30), arm_r = v(-55), staff = v(25)}
	var pointed := {body = v(12, 25), body_at = v(0, 0, 0.2), arm_r = v(-45), staff = v(105)}
	strike("cast", 1.2, plus(gathered, flare), pointed.merged({arm_l = v(30, 0, 25)}), stance)
	var stooped := {body = v(24), body_at = v(0, -0.1), head = v(15), arm_l = v(-50, -20)}
	var lifted := {body = v(-12), body_at = v(0, 0.2), head = v(-25), arm_l = v(-155, 0, 25)}
	lifted.merge({arm_r = v(-105, 0, -15), staff = v(115)})
	strike("raise", 1.6, stooped, plus(lifted, flare), stance)
	var high := {body = v(-12), body_at = v(0, 0.12), arm_r = v(-90, 35), staff = v(100)}
	var planted := {body = v(20), body_at = v(0, -0.14, 0.15), arm_r = v(-30, 35), staff = v(10)}
	high.arm_l = v(-135, -30)
	planted.merge({arm_l = v(-75, -35), leg = v(-20, 0, 20)})
	strike("slam", 1.3, high, plus(planted, flare), stance)
	flinch("dmg", stance)
	var flat := {body = v(-85), body_at = v(0, -0.55), arm = v(0, 0, 55), orb_grow = GONE}
	collapse(flat, "ded", stance)
