extends "../rig.gd"
## A tree frog with a throat like a balloon.

const SKIN := Color("2fa4e8")
const THROAT := Color("fff0b8")
const TOES := Color("ff8f33")


func shape() -> void:
	joint("body", "", v(0, 0.35, -0.2))
	ball(SKIN, v(0, 0.45, -0.1), v(0.95, 0.75, 1.05))
	ball(INK, v(0.2, 0.74, -0.22), v(0.22, 0.12, 0.26))
	joint("head", "body", v(0, 0.6, 0.1))
	ball(SKIN, v(0, 0.78, 0.28), v(0.95, 0.46, 0.8))
	eyes(TOES, v(0.29, 1.02, 0.35), 0.36)
	joint("jaw", "head", v(0, 0.66, 0.05))
	ball(THROAT, v(0, 0.64, 0.31), v(0.88, 0.24, 0.74))
	joint("throat", "body", v(0, 0.5, 0.2))
	ball(THROAT, v(0, 0.45, 0.32), v(0.6, 0.46, 0.52))
	pair("arm", "body", v(0.34, 0.45, 0.25))
	rod(SKIN, v(0.34, 0.48, 0.22), v(0.42, 0.03, 0.38), 0.1, 0.07)
	fin(TOES, [v(0.42, 0.03, 0.3), v(0.62, 0.03, 0.62), v(0.26, 0.03, 0.64)])
	pair("leg", "body", v(0.4, 0.35, -0.35))
	ball(SKIN, v(0.52, 0.3, -0.25), v(0.38, 0.52, 0.72))
	fin(TOES, [v(0.55, 0.03, -0.4), v(0.95, 0.03, 0.05), v(0.55, 0.03, 0.18)])


func animate() -> void:
	sway("wat", 0.9, {throat_grow = v(0.12, 0.12, 0.12), head = v(-2)})
	stride("wlk", 0.6, 22)
	var squat := {body_grow = v(0.1, -0.2), body_at = v(0, -0.07)}
	var air := {body = v(-20), body_at = v(0, 0.75), leg = v(95), arm = v(-50)}
	clip("jmp", 0.55, {0.0: squat, 0.45: air, 0.88: squat, 1.0: REST})
	stride("tur", 0.4, 15)
	var puffed := {body = v(-28), head = v(-12), leg = v(28), throat_grow = v(1.3, 1.3, 1.5)}
	strike("atk", 1.2, puffed, {body = v(8), body_at = v(0, 0, 0.3), head = v(-22), jaw = v(50)})
	flinch()
	collapse({body = v(0, 0, 180), body_at = v(0, 0.15), head = v(35), leg = v(60)})
