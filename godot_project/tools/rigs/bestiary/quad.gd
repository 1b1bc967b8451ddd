extends "../rig.gd"
## A four-rotor drone on stilts.

const SHELL := Color("eceff4")
const TRIM := Color("f28c28")
const LENS := Color("ff3d5e")


func shape() -> void:
	glow(LENS)
	joint("body", "", v(0, 1.15))
	ball(SHELL, v(0, 1.18), v(0.85, 0.6, 0.95))
	rod(TRIM, v(0, 1.12), v(0, 1.2), 0.5, 0.5)
	ball(LENS, v(0, 1.3, 0.38), v(0.28, 0.24, 0.22))
	joint("mortar", "body", v(0, 1.35, -0.1))
	rod(IRON, v(0, 1.35, -0.12), v(0, 1.72, 0), 0.14, 0.18)
	joint("gun", "body", v(0, 0.98, 0.2))
	rod(IRON, v(0, 0.98, 0), v(0, 0.98, 0.8), 0.11, 0.07)
	for end: String in ["fore", "aft"]:
		var z := 0.6 if end == "fore" else -0.6
		pair(end, "body", v(0.25, 1.15, z * 0.4))
		rod(STEEL, v(0.25, 1.15, z * 0.4), v(0.66, 1.25, z), 0.07, 0.07)
		rod(TRIM, v(0.66, 1.1, z), v(0.66, 1.36, z), 0.17, 0.12)
		rod(IRON, v(0.66, 1.1, z), v(0.5, 0.3, z * 0.8), 0.08)
		pair(end + "_rotor", end, v(0.66, 1.4, z))
		box(SHELL, v(0.66, 1.4, z), v(0.8, 0.03, 0.12))


func animate() -> void:
	var leans := {
		wat = v(), wlk_f = v(16), wlk_b = v(-18), wlk_l = v(0, 0, -18), wlk_r = v(0, 0, 18)
	}
	var half_way := {fore_rotor = v(0, 720), aft_rotor = v(0, -720)}
	for token: String in leans:
		var low := {body = leans[token]}
		var high := plus(low, {body_at = v(0, 0.08)})
		steps(token, 0.8, [low, plus(high, half_way), plus(low, half_way, 2)])
	var splayed := {fore = v(0, 15, 55), aft = v(0, 0, 55), gun_grow = v(0.6, 0.6, 0.7)}
	strike(
		"atk", 0.9, splayed, {body = v(-20), body_at = v(0, 0.05, -0.45), gun_at = v(0, 0, -0.2)}
	)
	var tipped := {body = v(-55), body_at = v(0, 0.2, -0.2), mortar_grow = v(0.7, 0.7, 0.7)}
	strike("atkb", 1.1, tipped, {body = v(25), body_at = v(0, -0.15)})
	flinch()
	collapse({body = v(14, 40, 20), body_at = v(0, -0.85), fore = v(0, 0, 50), aft = v(0, 0, 40)})
