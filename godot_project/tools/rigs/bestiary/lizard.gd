extends "../rig.gd"
## A frilled lizard.

const SCALES := Color("58b84a")
const BELLY := Color("e8e08c")
const FRILL := Color("f2643a")


func shape() -> void:
	joint("body", "", v(0, 0.4, -0.2))
	ball(SCALES, v(0, 0.48), v(0.7, 0.58, 1.3))
	for z: float in [0.25, -0.05, -0.35]:
		rod(FRILL, v(0, 0.68, z), v(0, 0.98, z - 0.15), 0.1)
	joint("head", "body", v(0, 0.6, 0.5))
	ball(SCALES, v(0, 0.78, 0.72), v(0.5, 0.4, 0.55))
	rod(SCALES, v(0, 0.78, 0.8), v(0, 0.73, 1.2), 0.2, 0.11)
	eyes(BELLY, v(0.19, 0.92, 0.82), 0.19)
	joint("jaw", "head", v(0, 0.66, 0.7))
	box(BELLY, v(0, 0.61, 0.92), v(0.24, 0.08, 0.5))
	joint("frill", "head", v(0, 0.78, 0.55))
	fin(
		FRILL,
		[v(0, 0.5, 0.55), v(0.42, 0.6, 0.5), v(0.48, 1, 0.4), v(0.2, 1.22, 0.4), v(0, 1.1, 0.45)]
	)
	joint("tail", "body", v(0, 0.45, -0.5))
	rod(SCALES, v(0, 0.47, -0.45), v(0, 0.35, -1.1), 0.22, 0.13)
	joint("tip", "tail", v(0, 0.35, -1.05))
	rod(FRILL, v(0, 0.35, -1.05), v(0, 0.45, -1.75), 0.13)
	for limb: String in ["arm", "leg"]:
		var z := 0.35 if limb == "arm" else -0.35
		pair(limb, "body", v(0.28, 0.42, z))
		rod(SCALES, v(0.25, 0.45, z), v(0.52, 0.35, z), 0.13, 0.1)
		rod(SCALES, v(0.5, 0.4, z), v(0.54, 0.04, z), 0.1, 0.08)
		box(BELLY, v(0.55, 0.04, z + 0.07), v(0.2, 0.08, 0.28))


func animate() -> void:
	breathe("wat")
	stride("wlk", 0.7, 30)
	stride("run", 0.36, 45, {head = v(10)})
	var reared := {body = v(-48), body_at = v(0, 0.1), leg = v(48), tail = v(55), arm = v(-30)}
	reared.merge({head = v(25), jaw = v(45), frill_grow = v(0.9, 0.8)})
	strike("atk", 1.0, reared, {body_at = v(0, 0, 0.55), head = v(14), arm = v(-30), leg = v(40)})
	var curled := {body = v(0, -55), head = v(0, 45), tail = v(35, -55), tip = v(20, -60)}
	whirl("atkb", 1.2, curled, {tail = v(0, -20)})
	flinch()
	collapse({body = v(0, 0, 170), body_at = v(0, 0.05), head = v(20), jaw = v(30)})
