extends "../rig.gd"
## A silverback: all shoulders and fists.

const FUR := Color("3f3d52")
const SILVER := Color("aeb2c4")
const SKIN := Color("c98f7a")
const CREST := Color("d9483b")


func shape() -> void:
	joint("body", "", v(0, 0.7, -0.2))
	ball(FUR, v(0, 0.85, -0.25), v(1, 0.9, 0.9))
	ball(FUR, v(0, 1.45, 0.05), v(1.55, 1.25, 1.15))
	ball(SILVER, v(0, 1.38, -0.25), v(1.15, 1.15, 0.85))
	ball(SKIN, v(0.24, 1.35, 0.48), v(0.52, 0.5, 0.28))
	joint("head", "body", v(0, 1.8, 0.35))
	ball(FUR, v(0, 2, 0.45), v(0.66, 0.72, 0.66))
	ball(CREST, v(0, 2.32, 0.38), v(0.2, 0.3, 0.55))
	ball(SKIN, v(0, 1.87, 0.72), v(0.48, 0.36, 0.34))
	box(SKIN, v(0, 2.15, 0.72), v(0.48, 0.08, 0.16))
	eyes(IVORY, v(0.12, 2.06, 0.73), 0.13)
	pair("arm", "body", v(0.75, 1.65, 0.1))
	ball(SILVER, v(0.78, 1.68, 0.1), v(0.66, 0.62, 0.66))
	rod(FUR, v(0.82, 1.6, 0.1), v(0.98, 0.95, 0.2), 0.26, 0.22)
	pair("fist", "arm", v(0.98, 1, 0.2))
	rod(FUR, v(0.98, 1.05, 0.2), v(0.95, 0.35, 0.4), 0.22, 0.31)
	box(SKIN, v(0.95, 0.19, 0.44), v(0.46, 0.38, 0.48), 1.1)
	pair("leg", "body", v(0.35, 0.7, -0.3))
	rod(FUR, v(0.33, 0.75, -0.3), v(0.42, 0.1, -0.3), 0.27, 0.2)
	box(SKIN, v(0.42, 0.07, -0.2), v(0.36, 0.14, 0.52), 0.8)


func animate() -> void:
	breathe("wat")
	stride("wlk", 1.0, 20)
	stride("run", 0.5, 34, {body = v(8)})
	var proud := {
		body = v(-20), leg = v(20), head = v(-15), arm = v(-40, 0, 25), fist = v(-50, 0, -75)
	}
	var beat := {fist_l = v(0, 0, 50), fist_r = v(0, 0, 25)}
	var left := plus(proud, beat)
	var right := plus(proud, beat, -1)
	steps("stt", 1.4, [REST, proud, left, right, left, right, left, right, REST])
	var drawn := {body = v(-14, -50), arm_r = v(60, 0, -85), fist_r = v(-90), head = v(0, 45)}
	var thrown := {body = v(14, 35), body_at = v(0, 0, 0.3), arm_r = v(-85, -25), head = v(0, -30)}
	strike("atk1", 1.1, drawn, thrown)
	var braced := {body = v(15, 55), head = v(0, -50), arm_r = v(-45), fist = v(-95), leg = v(-15)}
	steps("atk2_st", 0.7, [REST, plus(braced, {body = v(-35), body_at = v(0, 0, -0.3)}), braced])
	sway("atk2_lp", 0.3, {leg_l = v(45), leg_r = v(-45), body = v(0, 0, 4)}, braced)
	steps("atk2_ed", 0.9, [braced, {body = v(-22), arm = v(-30, 0, 50), leg = v(-15)}, REST])
	var squat := {
		body = v(25), body_at = v(0, -0.3), arm = v(55, 0, 25), leg = v(-65), head = v(-25)
	}
	var spread := {arm = v(0, 0, 110), leg = v(10, 0, 25), head = v(-45)}
	var flat := plus(spread, {body = v(82), body_at = v(0, -0.15, -0.6)})
	leap("atk3", 2.1, squat, plus(spread, {body = v(40), body_at = v(0, 2)}), flat)
	flinch()
	collapse({body = v(-85), body_at = v(0, -0.25), arm = v(10, 0, 70)})
