extends "../rig.gd"
## A floating priestess with a halo, a blade for one arm and a gun for the other.

const ROBE := Color("f3eefc")
const TRIM := Color("8657d6")
const GOLD := Color("f2c14e")
const LIGHT := Color("9be8ff")


func shape() -> void:
	glow(LIGHT)
	joint("body", "", v(0, 1.3))
	rod(ROBE, v(0, 0.55), v(0, 1.45), 0.6, 0.16)
	rod(TRIM, v(0, 0.55), v(0, 0.2), 0.6)
	rod(TRIM, v(0, 1.35), v(0, 1.85), 0.14, 0.3)
	ball(LIGHT, v(0, 1.65, 0.22), v(0.15, 0.2, 0.1))
	joint("head", "body", v(0, 1.88))
	ball(ROBE, v(0, 2.12, 0.03), v(0.42, 0.52, 0.42))
	box(LIGHT, v(0.09, 2.13, 0.21), v(0.1, 0.05, 0.06))
	rod(TRIM, v(0, 2.22, -0.02), v(0, 2.7, -0.2), 0.23)
	joint("halo", "body", v(0, 2.15, -0.3))
	for degrees in range(0, 121, 30):
		var out := Vector3.UP.rotated(Vector3.FORWARD, deg_to_rad(degrees))
		rod(GOLD, v(0, 2.15, -0.32) + out * 0.5, v(0, 2.15, -0.32) + out * 0.9, 0.09)
	pair("arm", "body", v(0.36, 1.78))
	ball(GOLD, v(0.38, 1.8), v(0.32, 0.24, 0.3))
	rod(ROBE, v(0.4, 1.75), v(0.6, 1.15), 0.08, 0.19)
	select("arm_l")
	rod(IRON, v(0.6, 1.15), v(0.72, 0.65), 0.12, 0.08)
	select("arm_r")
	rod(LIGHT, v(-0.6, 1.15), v(-0.95, 0.15), 0.11)


func animate() -> void:
	sway("wat", 2.0, {body_at = v(0, 0.08), arm = v(0, 0, 5), halo = v(0, 0, 8)})
	var drawn := {body = v(-8, -70), head = v(0, 60), arm_r = v(20, 0, -115)}
	strike("atk", 1.1, drawn, {body = v(15, 70), body_at = v(0, -0.1, 0.5), arm_r = v(-75, 0, -20)})
	var aimed := {body = v(0, -35), head = v(0, 35), arm_l = v(-85, 18), arm_r = v(30, 0, -40)}
	steps("atk_gu_st", 0.7, [REST, plus(aimed, {arm_l = v(-80)}), aimed])
	var kick := plus(aimed, {arm_l = v(-35), body_at = v(0, 0, -0.3)})
	release("atk_gu_lp", 0.5, aimed, kick, aimed)
	steps("atk_gu_ed", 0.5, [aimed, REST])
	var risen := {body_at = v(0, 0.6), arm = v(0, 0, 130), head = v(-25), halo_grow = v(0.7, 0.7)}
	var thrown := {body = v(12), body_at = v(0, -0.15), arm = v(0, 0, 45), head = v(20)}
	steps("tec_st", 0.9, [REST, risen, risen])
	release("tec_lp", 0.5, risen, thrown, thrown)
	steps("tec_ed", 0.6, [thrown, REST])
	var thread := {body = v(0, 360), body_grow = v(-0.9, 0.5, -0.9), body_at = v(0, 0.6)}
	var vanished := {body = v(0, 360), body_grow = GONE, body_at = v(0, 1.8)}
	clip("warp_st", 0.6, {0.0: REST, 0.75: thread, 1.0: vanished})
	clip("warp_ed", 0.6, {0.0: vanished, 0.25: thread, 1.0: REST})
	flinch()
	collapse({body = v(-80), body_at = v(0, -0.95), arm = v(0, 0, 50), halo_grow = GONE})
