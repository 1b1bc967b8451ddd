extends "../rig.gd"
## A clockwork ninja with a blade on each arm.

const SUIT := Color("27406b")
const PLATE := Color("b9c6d9")
const SCARF := Color("e8412f")
const BLADE := Color("6dffb0")
const CROUCH := {
	body = Vector3(18, 0, 0),
	head = Vector3(-18, 0, 0),
	leg = Vector3(-18, 0, 10),
	arm = Vector3(15, 0, 25)
}


func shape() -> void:
	glow(BLADE)
	joint("body", "", v(0, 0.95))
	box(SUIT, v(0, 1.22), v(0.3, 0.58, 0.24), 1.9)
	box(SCARF, v(0, 0.95), v(0.38, 0.14, 0.3))
	rod(SCARF, v(0, 1.48), v(0, 1.62), 0.26, 0.2)
	joint("tail", "body", v(0, 1.55, -0.15))
	fin(SCARF, [v(0, 1.56, -0.15), v(0.14, 1.56, -0.15), v(0.42, 1.4, -1.1), v(0.12, 1.42, -0.95)])
	joint("head", "body", v(0, 1.6))
	ball(SUIT, v(0, 1.76, 0.02), v(0.4, 0.4, 0.42))
	box(BLADE, v(0, 1.76, 0.19), v(0.26, 0.06, 0.08))
	rod(PLATE, v(0, 1.87), v(0, 2.12), 0.5)
	pair("leg", "body", v(0.14, 0.92))
	rod(SUIT, v(0.14, 0.92), v(0.2, 0.5, 0.14), 0.12, 0.15)
	rod(PLATE, v(0.2, 0.52, 0.14), v(0.2, 0.04, -0.04), 0.11, 0.06)
	box(SUIT, v(0.2, 0.04, 0.05), v(0.14, 0.08, 0.32))
	pair("arm", "body", v(0.34, 1.44))
	box(PLATE, v(0.38, 1.46), v(0.3, 0.18, 0.32), 0.6)
	rod(SUIT, v(0.38, 1.42), v(0.44, 0.88), 0.07, 0.11)
	rod(BLADE, v(0.46, 0.98), v(0.5, 0.12, 0.25), 0.09)


func animate() -> void:
	breathe("wat", CROUCH)
	stride("wlk", 0.7, 24, CROUCH)
	var sprint := {body = v(38), head = v(-35), arm = v(45, 0, 20), leg = v(-35)}
	sway("run", 0.36, {leg_l = v(50), leg_r = v(-50), tail = v(12)}, sprint)
	var high := {body = v(-32), leg = v(32), arm = v(-15, 0, 120)}
	var crossed := {
		body = v(22), body_at = v(0, -0.15, 0.65), arm = v(-105, 0, -55), leg_l = v(-55)
	}
	strike("atk", 0.85, high, crossed, CROUCH)
	var tucked := {body = v(-170), body_at = v(0, 0.8), leg = v(-100), arm = v(0, 0, 70)}
	steps("backstep", 0.55, [CROUCH, tucked, plus(CROUCH, {body = v(-360)})])
	flinch("dmg", CROUCH)
	collapse({body = v(86), body_at = v(0, -0.72), arm = v(0, 0, 70), tail = v(-75)})
