extends "../rig.gd"
## A pot-bellied brute with digging claws.

const FUR := Color("a5683a")
const BELLY := Color("f0d09a")
const EYE := Color("ff4a36")


func shape() -> void:
	glow(EYE)
	joint("body", "", v(0, 0.5))
	ball(FUR, v(0, 0.92), v(1.15, 1.3, 1))
	ball(BELLY, v(0, 0.82, 0.22), v(0.82, 0.9, 0.66))
	for y: float in [0.7, 1.0, 1.3]:
		rod(IRON, v(0, y, -0.3), v(0, y + 0.2, -0.75), 0.14)
	joint("head", "body", v(0, 1.4, 0.1))
	ball(FUR, v(0, 1.6, 0.15), v(0.76, 0.6, 0.68))
	rod(BELLY, v(0, 1.54, 0.35), v(0, 1.5, 0.66), 0.2, 0.12)
	ball(INK, v(0, 1.56, 0.67), v(0.16, 0.12, 0.1))
	ball(EYE, v(0.19, 1.71, 0.41), v(0.15, 0.13, 0.1))
	rod(FUR, v(0.25, 1.75, 0.05), v(0.5, 2.05, -0.05), 0.15)
	rod(IVORY, v(0.15, 1.45, 0.52), v(0.25, 1.68, 0.64), 0.05)
	pair("arm", "body", v(0.5, 1.25))
	rod(FUR, v(0.5, 1.28), v(0.76, 0.65, 0.12), 0.16, 0.22)
	for z: float in [-0.02, 0.12, 0.26]:
		rod(IVORY, v(0.78, 0.68, z), v(0.8, 0.22, z * 1.5 + 0.05), 0.08)
	pair("leg", "body", v(0.28, 0.45))
	rod(FUR, v(0.28, 0.5), v(0.3, 0.08), 0.22, 0.17)
	box(BELLY, v(0.3, 0.07, 0.1), v(0.32, 0.14, 0.46), 0.8)


func animate() -> void:
	breathe("wat")
	stride("wlk", 0.9, 26)
	var raised := {body = v(-18), arm = v(-165, 0, -15), head = v(-10), leg = v(18)}
	var buried := plus(raised, {body_at = v(0, -2.5)})
	steps("stt", 1.4, [buried, plus(raised, {body_at = v(0, -1)}), raised, REST])
	clip("atk", 0.7, {0.0: REST, 0.5: raised, 1.0: plus(raised, {body = v(-8)})})
	stride("run", 0.3, 28, {body = v(28), arm = v(-115), head = v(-25), leg = v(-25)})
	var stumble := {body = v(55), arm = v(-70, 0, 40), leg_l = v(-55), leg_r = v(20)}
	steps(
		"atk_mi",
		1.2,
		[{body = v(28), arm = v(-115)}, stumble, plus(stumble, {body = v(0, 0, 12)}), REST]
	)
	flinch()
	collapse({body = v(-85), arm = v(0, 0, 60), leg = v(-15)})
