extends "../rig.gd"
## A shadow with crooked horns and a long sword.

const SHADOW := Color("2b2447")
const CLOAK := Color("5a3f9e")
const EYE := Color("ffe14d")
const EDGE := Color("ff5ca8")


func shape() -> void:
	glow(EYE)
	glow(EDGE)
	joint("body", "", v(0, 0.85))
	rod(SHADOW, v(0, 0.85), v(0, 1.5), 0.16, 0.34)
	rod(CLOAK, v(0, 0.5), v(0, 1), 0.42, 0.17)
	ball(EDGE, v(0, 1.3, 0.25), v(0.15, 0.22, 0.1))
	joint("tail", "body", v(0, 1.5, -0.25))
	fin(CLOAK, [v(0, 1.5, -0.28), v(0.35, 1.5, -0.22), v(0.5, 0.35, -0.62), v(0, 0.75, -0.55)])
	joint("head", "body", v(0, 1.52))
	ball(SHADOW, v(0, 1.78, 0.05), v(0.56, 0.52, 0.54))
	ball(EYE, v(0.13, 1.8, 0.28), v(0.14, 0.17, 0.09))
	rod(SHADOW, v(0.14, 1.95), v(0.36, 2.22, 0.05), 0.09, 0.06)
	rod(SHADOW, v(0.36, 2.2, 0.07), v(0.3, 2.35, -0.4), 0.07)
	pair("leg", "body", v(0.14, 0.7))
	rod(SHADOW, v(0.14, 0.7), v(0.18, 0.05), 0.1, 0.06)
	rod(SHADOW, v(0.18, 0.07, -0.1), v(0.2, 0.04, 0.42), 0.09)
	pair("arm", "body", v(0.38, 1.42))
	rod(CLOAK, v(0.28, 1.42), v(0.75, 1.68), 0.2)
	rod(SHADOW, v(0.4, 1.42), v(0.46, 0.8), 0.08, 0.1)
	joint("sword", "arm_r", v(-0.46, 0.8))
	box(STEEL, v(-0.46, 0.8, 0.15), v(0.1, 0.42, 0.08))
	rod(EDGE, v(-0.46, 0.8, 0.18), v(-0.46, 0.8, 1.75), 0.13, 0.02)


func animate() -> void:
	breathe("wat", {sword = v(15)})
	stride("wlk", 0.9, 22, {body = v(8)})
	stride("run", 0.48, 36, {body = v(20), tail = v(30)})
	var drawn := {body = v(0, -65), head = v(0, 60), arm_r = v(-85, -55), sword = v(55)}
	var cut := {body = v(15, 55), body_at = v(0, -0.05, 0.35), arm_r = v(-85, 15), sword = v(80)}
	strike("atk1", 0.9, drawn, cut)
	var high := {body = v(-20), arm = v(-170, 0, -18), sword = v(55), leg = v(20)}
	var buried := {body = v(38), body_at = v(0, -0.1, 0.45), arm = v(-80, 0, -22), sword = v(70)}
	buried.merge({leg_l = v(-65), leg_r = v(-5)})
	var opens := window("atk2").x
	clip(
		"atk2", 1.3, {0.0: REST, opens * 0.5: high, opens: high, opens + 0.08: buried, 1.0: buried}
	)
	var tug := plus(buried, {body = v(-14), arm = v(14)})
	steps("atk2_ed", 1.0, [buried, tug, buried, tug, REST])
	flinch()
	collapse({body_at = v(0, -0.78), body_grow = v(0.4, -0.92, 0.4), arm = v(0, 0, 60)})
