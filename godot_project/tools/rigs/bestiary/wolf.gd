extends "../rig.gd"
## A lean grey wolf.

const FUR := Color("6b7a9c")
const RUFF := Color("dde3ee")
const EYE := Color("ffd93d")


func shape() -> void:
	glow(EYE)
	joint("body", "", v(0, 0.75, -0.4))
	ball(FUR, v(0, 0.82, 0.2), v(0.6, 0.68, 0.9))
	rod(FUR, v(0, 0.85, 0.1), v(0, 0.82, -0.68), 0.27, 0.2)
	rod(RUFF, v(0, 0.95, 0.5), v(0, 0.48, 0.5), 0.28)
	for z: float in [0.35, 0.1, -0.15]:
		rod(IRON, v(0, 1.02, z), v(0, 1.3, z - 0.3), 0.14)
	joint("head", "body", v(0, 1, 0.5))
	ball(FUR, v(0, 1.12, 0.72), v(0.48, 0.44, 0.5))
	rod(RUFF, v(0, 1.08, 0.85), v(0, 1.04, 1.26), 0.15, 0.08)
	ball(INK, v(0, 1.08, 1.27), v(0.12, 0.11, 0.11))
	ball(EYE, v(0.13, 1.21, 0.9), v(0.12, 0.09, 0.1))
	rod(IRON, v(0.14, 1.25, 0.64), v(0.21, 1.62, 0.6), 0.11)
	rod(RUFF, v(0.15, 1.05, 0.7), v(0.42, 0.98, 0.5), 0.13)
	joint("jaw", "head", v(0, 0.98, 0.8))
	rod(RUFF, v(0, 0.96, 0.78), v(0, 0.94, 1.2), 0.09, 0.05)
	joint("tail", "body", v(0, 0.9, -0.65))
	rod(FUR, v(0, 0.9, -0.62), v(0, 0.85, -1.05), 0.07, 0.17)
	rod(RUFF, v(0, 0.85, -1.05), v(0, 0.8, -1.45), 0.17)
	for limb: String in ["arm", "leg"]:
		var z := 0.35 if limb == "arm" else -0.52
		pair(limb, "body", v(0.2, 0.75, z))
		rod(FUR, v(0.19, 0.82, z), v(0.21, 0.06, z), 0.15, 0.06)
		box(RUFF, v(0.21, 0.05, z + 0.05), v(0.16, 0.1, 0.24), 0.8)


func animate() -> void:
	breathe("wat", {head = v(10)})
	stride("wlk", 0.7, 28)
	stride("wlk_l", 0.55, 32, {head = v(12, 55)})
	stride("wlk_r", 0.55, 32, {head = v(12, -55)})
	sway(
		"stt", 0.34, {arm = v(55), leg = v(-55), body = v(6)}, {head = v(18), body_at = v(0, 0.06)}
	)
	var sunk := {body = v(20), body_at = v(0, 0, -0.5), arm = v(-72), leg = v(-30), tail = v(60)}
	sunk.merge({head = v(-40), jaw = v(55)})
	var sprung := {
		body = v(-14), body_at = v(0, 0.1, 0.65), arm = v(-55), leg = v(55), head = v(25)
	}
	strike("atk", 0.85, sunk, sprung)
	steps("stp", 0.5, [REST, {head = v(10, 30, 20)}, {head = v(10, -30, -20)}, REST])
	flinch()
	collapse({body = v(0, 0, 88), body_at = v(0, -0.47), jaw = v(25), leg = v(20)})
