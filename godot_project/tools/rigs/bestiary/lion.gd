extends "../rig.gd"
## A lion with a mane like a sun.

const FUR := Color("e8ad4a")
const MANE := Color("a8401f")


func shape() -> void:
	joint("body", "", v(0, 0.8, -0.5))
	ball(FUR, v(0, 0.85, -0.1), v(0.78, 0.76, 1.6))
	joint("head", "body", v(0, 1.1, 0.5))
	ball(MANE, v(0, 1.15, 0.5), v(1.05, 1.1, 0.8))
	for degrees in range(0, 151, 30):
		var out := Vector3.UP.rotated(Vector3.FORWARD, deg_to_rad(degrees))
		rod(MANE, v(0, 1.18, 0.62) + out * 0.35, v(0, 1.18, 0.45) + out * 0.8, 0.2)
	ball(FUR, v(0, 1.2, 0.85), v(0.64, 0.62, 0.58))
	box(IVORY, v(0, 1.1, 1.14), v(0.32, 0.18, 0.26), 0.8)
	box(INK, v(0, 1.2, 1.23), v(0.13, 0.07, 0.1))
	eyes(IVORY, v(0.15, 1.32, 1.05), 0.14)
	ball(FUR, v(0.26, 1.52, 0.82), v(0.2, 0.22, 0.1))
	joint("jaw", "head", v(0, 1, 0.9))
	box(IVORY, v(0, 0.96, 1.08), v(0.26, 0.09, 0.32))
	joint("tail", "body", v(0, 1, -0.85))
	rod(FUR, v(0, 1, -0.8), v(0, 1.3, -1.4), 0.06, 0.05)
	ball(MANE, v(0, 1.34, -1.46), v(0.24, 0.26, 0.3))
	for limb: String in ["arm", "leg"]:
		var z := 0.42 if limb == "arm" else -0.55
		pair(limb, "body", v(0.28, 0.8, z))
		rod(FUR, v(0.27, 0.85, z), v(0.3, 0.1, z), 0.2, 0.12)
		box(IVORY, v(0.3, 0.08, z + 0.07), v(0.28, 0.16, 0.36), 0.8)


func animate() -> void:
	breathe("wat")
	stride("wlk", 0.9, 25)
	sway(
		"run", 0.44, {arm = v(48), leg = v(-45), body = v(7), head = v(-7)}, {body_at = v(0, 0.08)}
	)
	var roar := {body = v(-14), leg = v(14), head = v(-22), head_grow = v(0.3, 0.3), jaw = v(50)}
	steps(
		"stt",
		1.2,
		[REST, roar, plus(roar, {head = v(0, 20)}), plus(roar, {head = v(0, -20)}), REST]
	)
	var reared := {body = v(-58), leg = v(58), arm = v(-75, 25), head = v(40), jaw = v(40)}
	strike("atk", 1.0, reared, {body = v(8), body_at = v(0, 0, 0.6), arm = v(-50), leg = v(25)})
	var span := window("atkb")
	var crouch := {
		body = v(18), body_at = v(0, -0.1, -0.5), arm = v(-80), head = v(-15), tail = v(40)
	}
	var flying := {body_at = v(0, 0.35), arm = v(-85), leg = v(80), jaw = v(40)}
	var turned := {body = v(0, 0, 360)}
	var keys: Dictionary[float, Dictionary] = {0.0: REST, 0.2: crouch, span.x: crouch, 1.0: turned}
	keys[span.x + 0.05] = flying
	keys[span.y] = plus(flying, turned)
	clip("atkb", 1.4, keys)
	flinch()
	collapse({body = v(0, 0, 88), body_at = v(0, -0.4), jaw = v(25), arm = v(-25)})
