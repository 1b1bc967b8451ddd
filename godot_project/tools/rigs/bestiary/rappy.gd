extends "../rig.gd"
## A round chick with two long head feathers.

const DOWN := Color("ffd83d")
const BEAK := Color("f57c2b")
const TUFT := Color("46b86b")


func shape() -> void:
	joint("body", "", v(0, 0.4))
	ball(DOWN, v(0, 0.62), v(0.92, 0.92, 0.9))
	ball(IVORY, v(0, 0.56, 0.2), v(0.64, 0.64, 0.58))
	rod(TUFT, v(0, 0.5, -0.35), v(0, 0.8, -0.8), 0.17)
	joint("head", "body", v(0, 0.95))
	ball(DOWN, v(0, 1.18, 0.06), v(0.7, 0.64, 0.68))
	rod(BEAK, v(0, 1.13, 0.32), v(0, 1.08, 0.72), 0.14)
	eyes(IVORY, v(0.17, 1.28, 0.31), 0.19)
	rod(DOWN, v(0.08, 1.42), v(0.26, 1.82, -0.1), 0.04, 0.03)
	ball(TUFT, v(0.28, 1.86, -0.11), v(0.17, 0.22, 0.17))
	pair("arm", "body", v(0.42, 0.85))
	ball(DOWN, v(0.5, 0.62, -0.03), v(0.16, 0.6, 0.42))
	pair("leg", "body", v(0.18, 0.25))
	rod(BEAK, v(0.18, 0.28), v(0.18, 0.03), 0.05, 0.05)
	fin(BEAK, [v(0.18, 0.03, -0.1), v(0.38, 0.03, 0.3), v(0.03, 0.03, 0.3)])


func animate() -> void:
	breathe("wat")
	stride("wlk", 0.55, 30)
	stride("run", 0.3, 45, {body = v(12), arm = v(0, 0, 70)})
	var back := {body = v(-35), head = v(-20), leg = v(35), arm = v(0, 0, 125)}
	var peck := {
		body = v(50), body_at = v(0, 0, 0.45), head = v(-15), leg = v(-50), arm = v(60, 0, 30)
	}
	strike("atk", 0.9, back, peck)
	flinch()
	var flat := {body = v(-92), leg = v(-30), arm = v(0, 0, 80), head = v(0, 35)}
	collapse(flat, "ded1")
	var peek := plus(flat, {head = v(45, -35)})
	steps("stt1", 0.8, [flat, peek, {body_at = v(0, 0.5), arm = v(0, 0, 120)}, REST])
