extends "../rig.gd"
## The player: a small knight with a red plume.

const TUNIC := Color("3d7be0")
const PLATE := Color("dfe6f2")
const PLUME := Color("f0483e")
const GOLD := Color("f5c242")


func shape() -> void:
	joint("body", "", v(0, 0.65))
	box(TUNIC, v(0, 0.85), v(0.52, 0.62, 0.38), 0.85)
	box(GOLD, v(0, 0.7), v(0.53, 0.08, 0.39))
	joint("tail", "body", v(0, 1.15, -0.18))
	fin(PLUME, [v(-0.2, 1.15, -0.2), v(0.2, 1.15, -0.2), v(0.33, 0.4, -0.4), v(-0.33, 0.4, -0.4)])
	joint("head", "body", v(0, 1.18))
	ball(PLATE, v(0, 1.4), v(0.54, 0.54, 0.54))
	box(INK, v(0, 1.4, 0.21), v(0.32, 0.08, 0.1))
	ball(PLUME, v(0, 1.7, -0.12), v(0.14, 0.3, 0.55))
	pair("leg", "body", v(0.14, 0.6))
	rod(IRON, v(0.14, 0.6), v(0.14, 0.1), 0.11, 0.1)
	box(PLATE, v(0.14, 0.08, 0.05), v(0.2, 0.16, 0.32), 0.8)
	pair("arm", "body", v(0.32, 1.08))
	ball(PLATE, v(0.33, 1.08), v(0.3, 0.26, 0.3))
	rod(TUNIC, v(0.34, 1.05), v(0.38, 0.66), 0.09, 0.08)
	select("arm_l")
	rod(GOLD, v(0.45, 0.78, 0.05), v(0.52, 0.78, 0.08), 0.32, 0.24)
	joint("sword", "arm_r", v(-0.38, 0.64))
	box(GOLD, v(-0.38, 0.64, 0.12), v(0.32, 0.07, 0.07))
	rod(PLATE, v(-0.38, 0.64, 0.12), v(-0.38, 0.7, 1.25), 0.085, 0.025)


func animate() -> void:
	breathe("idle", {sword = v(-25)})
	stride("run", 0.5, 45, {body = v(12), tail = v(35), sword = v(-25)})
	var drawn := {body = v(0, -60), arm_r = v(-80, -50), sword = v(60)}
	var swung := {body = v(12, 65), arm_r = v(-85, 40), sword = v(80), tail = v(40)}
	clip("strike", 0.42, {0.0: REST, 0.22: drawn, 0.5: swung, 0.7: swung, 1.0: REST})
	var tucked := {body_at = v(0, -0.05), leg = v(-100), arm = v(-60), head = v(40)}
	steps("dodge", 0.4, [tucked, plus(tucked, {body = v(360)})])
	var covered := {body = v(8, -20), body_at = v(0, -0.04), head = v(6, 20), arm_l = v(-75, -65)}
	covered.merge({arm_l_at = v(0, 0, 0.16), arm_r = v(20), sword = v(-45), leg_l = v(-25)})
	sway("block", 1.2, {body_grow = v(0.01, 0.015)}, covered)
	var flung := {body = v(-6, 30), arm_l = v(-105, 35), arm_r = v(30), tail = v(30)}
	clip("parry", 0.45, {0.0: covered, 0.3: flung, 0.6: flung, 1.0: REST})
	var aloft := {leg_l = v(-55), leg_r = v(25), arm = v(-20, 0, 55), tail = v(55), sword = v(-25)}
	sway("jump", 0.5, {tail = v(10)}, aloft)
	sway("held", 0.35, {leg_l = v(35), leg_r = v(-35), head = v(0, 20)}, {arm = v(-120, 0, 30)})
	flinch("hurt")
	var flat := {body = v(-88), body_at = v(0, -0.42), arm = v(0, 0, 60), sword = v(80)}
	clip("knockdown", 1.1, {0.0: REST, 0.2: flat, 0.7: flat, 1.0: REST})
	collapse(flat, "death")
