extends "../rig.gd"
## A robot on a flying surfboard.

const PAINT := Color("e84fa8")
const DECK := Color("ffe45e")
const JET := Color("6ff7ff")
const STANCE := {rider = Vector3(8, 50, 0), head = Vector3(0, -50, 0), arm = Vector3(0, 0, 55)}


func shape() -> void:
	glow(JET)
	joint("body", "", v(0, 0.3))
	ball(DECK, v(0, 0.28), v(0.85, 0.16, 2.4))
	ball(PAINT, v(0, 0.31), v(0.25, 0.14, 2.2))
	fin(PAINT, [v(0, 0.3, -0.65), v(0, 0.72, -1.2), v(0, 0.3, -1.1)])
	rod(JET, v(0.2, 0.2, -0.8), v(0.24, 0.2, -1.55), 0.11)
	joint("rider", "body", v(0, 0.35))
	box(PAINT, v(0.3, 0.42), v(0.2, 0.16, 0.34))
	rod(IRON, v(0.3, 0.45), v(0.26, 0.75, 0.16), 0.08, 0.09)
	rod(STEEL, v(0.26, 0.75, 0.16), v(0.1, 1), 0.1, 0.1)
	box(PAINT, v(0, 1.22), v(0.32, 0.5, 0.26), 1.8)
	joint("head", "rider", v(0, 1.48))
	ball(IVORY, v(0, 1.68), v(0.44, 0.42, 0.48))
	box(JET, v(0, 1.69, 0.19), v(0.32, 0.1, 0.12))
	fin(PAINT, [v(0, 1.85, 0.15), v(0, 2.15, -0.45), v(0, 1.72, -0.22)])
	pair("arm", "rider", v(0.32, 1.4))
	ball(IVORY, v(0.35, 1.42), v(0.26, 0.24, 0.26))
	rod(IRON, v(0.36, 1.38), v(0.38, 1), 0.06, 0.06)
	rod(PAINT, v(0.38, 1.05), v(0.38, 0.68), 0.13, 0.09)


func animate() -> void:
	sway("wat", 1.4, {body_at = v(0, 0.05), arm = v(0, 0, 8)}, STANCE)
	sway("run_lp", 0.9, {body = v(3, 0, 14), rider = v(-8), arm = v(0, 0, 12)}, STANCE)
	var aimed := {arm_r = v(0, 40, -35)}
	var kicked := plus(aimed, {body = v(-35), body_at = v(0, 0.45), rider = v(15)})
	strike(
		"atk_sh", 0.9, kicked, plus(aimed, {body_at = v(0, 0, -0.3), arm_r = v(0, 0, -30)}), STANCE
	)
	var low := {rider_grow = v(0, -0.25), arm = v(0, 0, 90)}
	steps("atk_sp_st", 0.7, [STANCE, plus(low, {body = v(-25, -90), body_at = v(0, 0.35)}), low])
	steps("atk_sp_lp", 0.3, [low, plus(low, {body = v(0, 360)})])
	var dizzy := {body = v(0, 20, 20), rider = v(20), head = v(0, 0, 25)}
	var left := plus(STANCE, dizzy)
	steps("atk_sp_ed", 1.4, [low, left, plus(STANCE, dizzy, -1), left, STANCE])
	flinch("dmg", STANCE)
	collapse(
		{body_at = v(0, -0.18), rider = v(-88, 70), rider_at = v(-0.2, 0.1), arm = v(0, 0, 70)}
	)
