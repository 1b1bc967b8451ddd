extends "../rig.gd"
## A war machine twice the height of the player, with a furnace in its chest.

const ARMOUR := Color("b8343c")
const BRASS := Color("e0a93e")
const FIRE := Color("ffb03a")


func shape() -> void:
	glow(FIRE)
	joint("body", "", v(0, 1.2))
	box(IRON, v(0, 1.3), v(1.1, 0.5, 0.8))
	joint("chest", "body", v(0, 1.5))
	box(ARMOUR, v(0, 2.15), v(1.2, 1.3, 0.9), 1.55)
	rod(BRASS, v(0, 2.2, 0.4), v(0, 2.2, 0.68), 0.46, 0.4)
	ball(FIRE, v(0, 2.2, 0.66), v(0.56, 0.56, 0.24))
	rod(IRON, v(0.45, 2.3, -0.6), v(0.55, 3.4, -0.75), 0.17, 0.21)
	joint("head", "chest", v(0, 2.8, 0.2))
	box(IRON, v(0, 3, 0.25), v(0.68, 0.46, 0.62), 0.8)
	box(FIRE, v(0, 3.02, 0.53), v(0.44, 0.1, 0.08))
	rod(BRASS, v(0.25, 3.1, 0.25), v(0.65, 3.6, 0.45), 0.12)
	pair("arm", "chest", v(1.1, 2.55))
	ball(BRASS, v(1.2, 2.62), v(0.95, 0.85, 0.95))
	rod(IVORY, v(1.35, 2.9), v(1.7, 3.35), 0.16)
	rod(IRON, v(1.25, 2.4), v(1.4, 1.5), 0.22, 0.2)
	box(ARMOUR, v(1.42, 1.3, 0.05), v(0.8, 0.85, 0.85), 0.7)
	box(STEEL, v(1.42, 0.7, 0.05), v(0.68, 0.4, 0.72))
	pair("leg", "body", v(0.48, 1.2))
	rod(IRON, v(0.46, 1.2), v(0.56, 0.6), 0.26, 0.22)
	box(ARMOUR, v(0.58, 0.36, 0.1), v(0.72, 0.72, 1.05), 0.65)


func animate() -> void:
	breathe("wat")
	stride("wlk", 1.4, 18)
	stride("run", 0.8, 26, {chest = v(10)})
	var wound := {chest = v(-8, -80), head = v(0, 65), arm_r = v(0, 0, -95)}
	strike(
		"atk1", 1.6, wound, {chest = v(25, 70), body_at = v(0, -0.1, 0.4), arm_r = v(-75, 0, -15)}
	)
	var high := {chest = v(-22), arm = v(-170, 0, -25)}
	var buried := {chest = v(58), body_at = v(0, -0.15, 0.3), arm = v(-100, 0, -28), head = v(-35)}
	var opens := window("atk2").x
	clip(
		"atk2", 1.6, {0.0: REST, opens * 0.5: high, opens: high, opens + 0.07: buried, 1.0: buried}
	)
	var tug := plus(buried, {chest = v(-10), arm = v(10)})
	steps("atk2_ed", 1.4, [buried, tug, buried, tug, REST])
	var squat := {body_at = v(0, -0.4), chest = v(28), leg = v(0, 0, 35), arm = v(35, 0, 30)}
	var airborne := {body_at = v(0, 2.4), arm = v(0, 0, 130), leg = v(-25)}
	leap("atk3", 2.2, squat, airborne, plus(squat, {arm = v(-75)}))
	flinch()
	collapse({body = v(-86), body_at = v(0, -0.6), arm = v(0, 0, 45), head = v(0, 40)})
