extends "../rig.gd"
## A mole in a miner's helmet.

const FUR := Color("5c4a5e")
const PINK := Color("f59aa8")
const HELMET := Color("f7b92b")
const LAMP := Color("fff6c2")
const EARTH := Color("7a5638")


func shape() -> void:
	glow(LAMP)
	joint("mound", "", v())
	rod(EARTH, v(), v(0, 0.38), 0.75, 0.25)
	for clod: Vector3 in [
		v(0.55, 0.1, 0.45), v(0.4, 0.1, -0.7), v(0, 0.42, 0.05), v(0, 0.06, -1.1)
	]:
		ball(EARTH.darkened(0.2), clod, v(0.3, 0.25, 0.3))
	conceal()
	joint("body", "", v(0, 0.4))
	ball(FUR, v(0, 0.6), v(1.1, 1.1, 1))
	rod(PINK, v(0, 0.3, -0.4), v(0, 0.25, -0.85), 0.08)
	joint("head", "body", v(0, 0.95, 0.1))
	ball(FUR, v(0, 1.1, 0.18), v(0.74, 0.62, 0.72))
	rod(PINK, v(0, 1.05, 0.42), v(0, 1.05, 0.85), 0.19, 0.07)
	ball(PINK.darkened(0.2), v(0, 1.06, 0.87), v(0.22, 0.2, 0.18))
	box(INK, v(0.17, 1.19, 0.49), v(0.15, 0.05, 0.06))
	box(IVORY, v(0, 0.88, 0.55), v(0.14, 0.16, 0.04))
	ball(HELMET, v(0, 1.33, 0.14), v(0.7, 0.44, 0.7))
	rod(HELMET, v(0, 1.26, 0.16), v(0, 1.3, 0.16), 0.45, 0.42)
	rod(LAMP, v(0, 1.42, 0.38), v(0, 1.44, 0.54), 0.1, 0.13)
	pair("arm", "body", v(0.45, 0.85, 0.15))
	rod(FUR, v(0.42, 0.88, 0.12), v(0.68, 0.6, 0.35), 0.17, 0.14)
	ball(PINK, v(0.72, 0.55, 0.42), v(0.46, 0.34, 0.34))
	for x: float in [0.58, 0.73, 0.88]:
		rod(IVORY, v(x, 0.52, 0.48), v(x * 1.1 - 0.05, 0.2, 0.88), 0.08)
	pair("leg", "body", v(0.28, 0.2))
	box(PINK, v(0.3, 0.07, 0.18), v(0.28, 0.14, 0.46), 0.7)


func animate() -> void:
	breathe("wat")
	stride("wlk", 0.6, 20)
	stride("run", 0.34, 28, {body = v(15)})
	var high := {body = v(-20), body_grow = v(0, 0.2), arm = v(-125, 0, -20), leg = v(20)}
	strike(
		"atk", 1.0, high, {body = v(35), body_at = v(0, 0, 0.55), arm = v(-25, -25), leg = v(-35)}
	)
	var under := {body_at = v(0, -0.4), body_grow = GONE, mound_grow = SHOWN}
	var diving := {body = v(130), body_at = v(0, 0.1), arm = v(-110), mound_grow = SHOWN * 0.8}
	steps(
		"grd01",
		0.8,
		[REST, plus(high, {body_at = v(0, 0.4)}), diving, plus(under, {body = v(170)})]
	)
	sway("grd02", 0.3, {mound = v(0, 10), mound_grow = v(-0.06, 0.2, -0.06)}, under)
	steps("grd03", 0.6, [under, plus(high, {body_at = v(0, 0.8), mound_grow = SHOWN}), REST])
	flinch()
	collapse({body = v(-88), arm = v(0, 60), leg = v(-30)})
