extends "../rig.gd"
## A squat tank with a missile pod on each shoulder.

const ARMOUR := Color("7d8f4e")
const PANEL := Color("c7c98f")
const WARHEAD := Color("e8483b")
const VISOR := Color("ffd23d")


func shape() -> void:
	glow(VISOR)
	joint("body", "", v(0, 0.3, -0.5))
	box(ARMOUR, v(0, 0.55), v(1.3, 0.5, 1.7), 0.8)
	box(INK, v(0.72, 0.25), v(0.4, 0.5, 1.5), 1.15)
	box(PANEL, v(0.72, 0.54), v(0.5, 0.08, 1.75), 0.9)
	for z: float in [-0.52, 0.0, 0.52]:
		rod(STEEL, v(0.88, 0.24, z), v(0.98, 0.24, z), 0.2, 0.16)
	joint("head", "body", v(0, 0.8))
	box(ARMOUR, v(0, 1.12), v(1, 0.65, 1), 0.75)
	box(VISOR, v(0, 1.33, 0.38), v(0.5, 0.09, 0.08))
	rod(INK, v(0, 1.4, -0.25), v(0, 2.05, -0.35), 0.03)
	joint("cannon", "head", v(0, 1.05, 0.35))
	rod(IRON, v(0, 1.05, 0.3), v(0, 1.1, 1.25), 0.16, 0.13)
	rod(PANEL, v(0, 1.1, 1.15), v(0, 1.11, 1.4), 0.2, 0.2)
	pair("pod", "head", v(0.55, 1.3, -0.25))
	box(PANEL, v(0.72, 1.42, -0.05), v(0.48, 0.42, 0.8))
	for x: float in [0.61, 0.83]:
		for y: float in [1.32, 1.52]:
			rod(WARHEAD, v(x, y, 0.35), v(x, y, 0.58), 0.095)


func animate() -> void:
	sway("wat", 2.0, {head = v(0, 8), pod = v(-3)})
	sway("wlk", 0.25, {body = v(0.8), head_at = v(0, 0.015)})
	var braced := {body = v(-16), head = v(16), cannon_grow = v(0.6, 0.6, 0.45), pod = v(0, 40)}
	var recoil := {body = v(-12), body_at = v(0, 0, -0.5), cannon_at = v(0, 0, -0.4)}
	strike("atk_bz", 1.4, braced, recoil)
	var raised := {pod = v(-65), pod_at = v(0.1, 0.45), pod_grow = v(0.25, 0.25, 0.25)}
	strike("atk_mi", 1.8, raised, {pod = v(-70), head_at = v(0, -0.12)})
	strike("atk_sh", 0.8, {head = v(0, 55)}, {cannon_at = v(0, 0, -0.25)})
	var wheelie := {body = v(-18), head = v(15)}
	steps("run_st", 0.4, [REST, wheelie])
	sway("run_lp", 0.2, {body = v(2)}, wheelie)
	steps("run_ed", 0.5, [wheelie, {body = v(5), head = v(14)}, REST])
	flinch()
	collapse({body = v(0, 0, 8), head = v(15, 55, 22), cannon = v(30), pod = v(40, 0, -35)})
