extends "../rig.gd"
## A crested bird of prey.

const FEATHER := Color("2f9c9c")
const DARK := Color("24577a")
const BEAK := Color("f7b733")
const CREST := Color("ee5253")
const FOLDED := {
	wing = Vector3(-50, 72, -10), tip = Vector3(0, 22, 0), wing_grow = Vector3(-0.35, 0, -0.2)
}
const HOVER := {leg = Vector3(35, 0, 0), body = Vector3(-8, 0, 0)}


func shape() -> void:
	joint("body", "", v(0, 0.8))
	ball(FEATHER, v(0, 0.85), v(0.68, 0.72, 1.1))
	ball(IVORY, v(0, 0.85, 0.25), v(0.52, 0.6, 0.66))
	joint("head", "body", v(0, 1.05, 0.3))
	rod(IVORY, v(0, 0.95, 0.28), v(0, 1.4, 0.5), 0.22, 0.15)
	ball(IVORY, v(0, 1.45, 0.55), v(0.42, 0.4, 0.48))
	rod(BEAK, v(0, 1.45, 0.7), v(0, 1.32, 1.2), 0.14)
	eyes(BEAK, v(0.15, 1.53, 0.66), 0.13)
	rod(CREST, v(0, 1.58, 0.55), v(0, 1.98, 0.2), 0.1)
	rod(CREST, v(0.07, 1.54, 0.45), v(0.2, 1.75, 0.02), 0.09)
	joint("tail", "body", v(0, 0.85, -0.45))
	fin(CREST, [v(0, 0.85, -0.4), v(0.14, 0.85, -1.1), v(0, 0.85, -1.45), v(-0.14, 0.85, -1.1)])
	fin(DARK, [v(0.05, 0.83, -0.4), v(0.45, 0.83, -0.95), v(0.42, 0.83, -1.25), v(0.15, 0.83, -1)])
	pair("wing", "body", v(0.3, 1.05, 0.2))
	fin(FEATHER, [v(0.25, 1.05, 0.3), v(1, 1.05, 0.45), v(1, 1.05, -0.35), v(0.25, 1.05, -0.3)])
	pair("tip", "wing", v(1, 1.05, 0.3))
	for end: Vector3 in [v(2, 1.05, 0.25), v(1.85, 1.05, -0.2), v(1.5, 1.05, -0.55)]:
		fin(DARK, [v(1, 1.05, 0.45), end, v(0.95, 1.05, -0.35)])
	pair("leg", "body", v(0.17, 0.6))
	rod(BEAK, v(0.17, 0.6), v(0.19, 0.04), 0.08, 0.05)
	fin(BEAK, [v(0.19, 0.03, -0.12), v(0.36, 0.03, 0.26), v(0.04, 0.03, 0.26)])


func animate() -> void:
	breathe("wat", FOLDED)
	stride("wlk", 0.7, 30, FOLDED)
	var flap := {wing = v(0, 0, 35), tip = v(0, 0, 20), body_at = v(0, -0.07)}
	var up := plus(HOVER, flap, 1.5)
	var down := plus(HOVER, flap, -1.3)
	steps("stt", 1.2, [FOLDED, up, down, up, down, HOVER])
	sway("tk", 0.6, flap, HOVER)
	sway("fly", 0.4, flap, {body = v(18), leg = v(65), head = v(5)})
	var drawn := {body = v(-35), body_at = v(0, 0.3, -0.4), head = v(-20), wing = v(0, 0, 60)}
	var stab := {body = v(45), body_at = v(0, -0.45, 0.8), head = v(10), wing = v(0, 50, 10)}
	strike("atk1", 1.0, drawn, stab, HOVER)
	var swept := {
		body = v(-55), body_at = v(0, 0.3), head = v(55), wing = v(0, 0, 45), tip = v(0, 0, 25)
	}
	var clap := {body = v(-55), body_at = v(0, 0, -0.3), head = v(55), wing = v(0, 0, -70)}
	strike("atk2", 1.2, swept, clap, HOVER)
	var slice := {body = v(10, 95, 25), body_at = v(0, -0.5, 0.6), wing_l = v(0, 0, 40)}
	strike("atk3", 1.1, {body = v(0, -65, -45), head = v(0, 55)}, slice, HOVER)
	flinch("dmg", HOVER)
	collapse(
		{body = v(15, 0, 10), body_at = v(0, -0.55), head = v(65), leg = v(80), wing = v(0, 0, -18)}
	)
