extends "../rig.gd"
## An orangutan in a wide hat, with a pistol.

const FUR := Color("d9662b")
const FACE := Color("6b5560")
const HAT := Color("f0dcae")
const SCARF := Color("2f6fd0")


func shape() -> void:
	joint("body", "", v(0, 0.55))
	ball(FUR, v(0, 0.98), v(1, 1.15, 0.85))
	ball(FACE, v(0, 0.85, 0.22), v(0.6, 0.62, 0.5))
	rod(SCARF, v(0, 1.42, 0.25), v(0, 1.05, 0.5), 0.3)
	joint("head", "body", v(0, 1.42, 0.1))
	ball(FUR, v(0, 1.65, 0.1), v(0.6, 0.58, 0.56))
	ball(FACE, v(0, 1.63, 0.28), v(0.72, 0.52, 0.26))
	ball(HAT, v(0, 1.53, 0.42), v(0.3, 0.22, 0.22))
	eyes(IVORY, v(0.11, 1.71, 0.39), 0.13)
	rod(HAT, v(0, 1.88, 0.03), v(0, 1.92, 0.02), 0.52, 0.5)
	rod(HAT, v(0, 1.9, 0.03), v(0, 2.16, -0.03), 0.27, 0.2)
	pair("arm", "body", v(0.48, 1.3))
	rod(FUR, v(0.46, 1.35), v(0.7, 0.45, 0.05), 0.17, 0.2)
	fin(FUR, [v(0.55, 1.2, -0.1), v(0.78, 0.75, -0.42), v(0.72, 0.45, -0.1)])
	pair("fist", "arm", v(0.7, 0.45, 0.05))
	ball(FACE, v(0.72, 0.34, 0.06), v(0.32, 0.32, 0.32))
	select("fist_r")
	rod(STEEL, v(-0.72, 0.45, 0.24), v(-0.72, 0, 0.3), 0.09, 0.08)
	rod(IRON, v(-0.72, 0.42, 0.23), v(-0.72, 0.24, 0.25), 0.13, 0.13)
	pair("leg", "body", v(0.24, 0.55))
	rod(FUR, v(0.24, 0.6), v(0.3, 0.08), 0.19, 0.14)
	box(FACE, v(0.3, 0.06, 0.1), v(0.26, 0.12, 0.44), 0.8)


func animate() -> void:
	breathe("wat", {arm_r = v(-25)})
	stride("wlk", 0.9, 24)
	stride("run", 0.5, 36, {body = v(12)})
	var seated := {body_at = v(0, -0.4), leg = v(-85, 20), arm = v(-70, -5)}
	sway("wtclp", 0.6, {arm = v(0, 0, 24)}, plus(seated, {arm = v(0, 0, -18)}))
	steps("stt", 1.0, [seated, {body = v(25), arm = v(-20)}, {arm = v(0, 0, 150)}, REST])
	var span := window("atcksht")
	var aimed := {body = v(0, 35), head = v(0, -35), arm_r = v(-90, -25)}
	var keys: Dictionary[float, Dictionary] = {0.0: REST, span.x: aimed, 1.0: REST}
	keys[span.x * 0.4] = {arm_r = v(-175), body = v(-8)}
	keys[span.x * 0.9] = aimed
	keys[span.x + 0.06] = plus(aimed, {arm_r = v(-55), body = v(-14), body_at = v(0, 0, -0.2)})
	clip("atcksht", 1.3, keys)
	strike("atcktuki", 0.8, {body = v(0, -45), arm_r = v(45), fist_r = v(-110)}, aimed)
	var drawn := {
		body = v(-14, 60), head = v(0, -55), arm_l = v(55, 0, 80), fist_l_grow = Vector3.ONE
	}
	steps("atckstt", 0.4, [REST, drawn])
	var shake := plus(drawn, {body = v(0, 6, 4), fist_l_grow = Vector3.ONE * 0.5})
	steps("atckwat", 0.6, [drawn, shake, drawn, shake, drawn, shake, drawn])
	var thrown := {body = v(18, -40), body_at = v(0, 0, 0.6), arm_l = v(-100, 25), head = v(0, 35)}
	release("atckswg", 0.8, drawn, plus(thrown, {fist_l_grow = Vector3.ONE}))
	flinch()
	collapse({body = v(-85), body_at = v(0, -0.18), arm = v(0, 0, 75)})
