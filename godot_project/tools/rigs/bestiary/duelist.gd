extends "../rig.gd"
## A swordsman in a crested helm. His blade runs 1.15 m along the +Y of the bone `sword`.

const PLATE := Color("aeb7c6")
const BRASS := Color("d9a441")
const BLADE := Color("eef3fa")

var coat := Color("a8323e")


func shape() -> void:
	joint("body", "", v(0, 0.85))
	box(coat, v(0, 0.8), v(0.6, 0.4, 0.44), 0.75)
	box(PLATE, v(0, 1.22), v(0.44, 0.48, 0.34), 1.25)
	box(BRASS, v(0, 0.99), v(0.48, 0.08, 0.37))
	joint("tail", "body", v(0, 1.44, -0.22))
	fin(
		coat,
		[v(-0.24, 1.44, -0.23), v(0.24, 1.44, -0.23), v(0.36, 0.5, -0.45), v(-0.36, 0.5, -0.45)]
	)
	joint("head", "body", v(0, 1.47))
	rod(PLATE, v(0, 1.48), v(0, 1.86), 0.25, 0.2)
	box(INK, v(0, 1.7, 0.17), v(0.26, 0.06, 0.1))
	ball(coat, v(0, 1.92, -0.05), v(0.1, 0.24, 0.5))
	pair("leg", "body", v(0.15, 0.75))
	rod(IRON, v(0.15, 0.75), v(0.16, 0.1), 0.12, 0.1)
	box(PLATE, v(0.16, 0.08, 0.06), v(0.2, 0.16, 0.36), 0.8)
	pair("arm", "body", v(0.36, 1.36))
	ball(BRASS, v(0.37, 1.38), v(0.32, 0.24, 0.32))
	rod(IRON, v(0.38, 1.33), v(0.42, 0.82), 0.09, 0.08)
	ball(PLATE, v(0.42, 0.8), v(0.19, 0.19, 0.19))
	joint("shield", "arm_l", v(0.42, 0.8))
	rod(BRASS, v(0.42, 0.85, 0.1), v(0.42, 0.85, 0.15), 0.42, 0.42)
	rod(coat, v(0.42, 0.85, 0.15), v(0.42, 0.85, 0.2), 0.35, 0.3)
	ball(PLATE, v(0.42, 0.85, 0.2), v(0.2, 0.2, 0.14))
	joint("sword", "arm_r", v(-0.42, 0.8))
	box(BRASS, v(-0.42, 0.92), v(0.34, 0.06, 0.08))
	rod(BLADE, v(-0.42, 0.92), v(-0.42, 1.95), 0.08, 0.025)


func animate() -> void:
	var stance := {arm_r = v(-25), sword = v(70), arm_l = v(-25), shield = v(25, 20)}
	breathe("wat", stance)
	stride("wlk", 0.9, 22, plus(stance, {body = v(5)}))
	stride("run", 0.52, 38, plus(stance, {body = v(14), tail = v(30)}))
	_add_swings(stance)
	var covered := {body = v(10), body_at = v(0, -0.05), head = v(8), arm_l = v(-55, -30)}
	covered.merge({shield = v(45), arm_r = v(25), leg_l = v(-28), leg_r = v(12)})
	var raised := plus(stance, covered)
	var shaken := plus(raised, {body = v(-10), body_at = v(0, 0, -0.12)})
	clip("block", 0.5, {0.0: raised, 0.2: shaken, 0.7: raised, 1.0: raised})
	var coiled := plus(covered, {body = v(-12, 35), body_at = v(0, 0, -0.15), arm_l = v(25)})
	var shoved := plus(covered, {body = v(10, -15), body_at = v(0, 0, 0.5), arm_l = v(-20, 25)})
	strike("bash", 0.9, coiled, plus(shoved, {leg_l = v(-25), shield = v(10)}), stance)
	var open := {body = v(-24, -15), body_at = v(0, -0.04, -0.3), head = v(-20), leg_r = v(45)}
	open = plus(stance, open.merged({arm = v(-35, 0, 65), leg_l = v(-5)}))
	var swaying := plus(open, {body = v(8, 25), head = v(25)})
	clip("reel", 1.2, {0.0: stance, 0.12: open, 0.45: swaying, 0.75: open, 1.0: stance})
	flinch("dmg", stance)
	var flat := {body = v(-88), body_at = v(0, -0.6), arm = v(0, 0, 60), sword = v(175)}
	collapse(flat.merged({tail = v(-15)}), "ded", stance)


func _add_swings(stance: Dictionary) -> void:
	var right := {body = v(0, -55), head = v(0, 50), arm_r = v(-65, -50), sword = v(80)}
	var left := {body = v(8, 50), head = v(0, -40), arm_r = v(-60, 35), sword = v(95)}
	left.arm_l = v(35)
	var step := {body_at = v(0, -0.05, 0.3), leg_l = v(-30), leg_r = v(20), tail = v(30)}
	strike("cut", 0.9, right, plus(left, step), stance)
	strike("backcut", 0.8, plus(left, {arm_r = v(-10, 20)}), plus(right, step), stance)
	var high := {body = v(-16), arm_r = v(-150, 0, 10), sword = v(60), leg = v(16)}
	var down := {body = v(28), arm_r = v(-65, 20), sword = v(95), leg = v(-25)}
	strike("chop", 1.2, high, plus(down, step), stance)
	var drawn := {body = v(-5, -40), body_at = v(0, 0, -0.2), head = v(0, 40)}
	drawn.merge({arm_r = v(45, 40), sword = v(0)})
	var through := {body = v(10, 40), body_at = v(0, -0.05, 0.25), head = v(0, -40)}
	through.merge({arm_r = v(-70, -34), sword = v(105), arm_l = v(45)})
	strike("thrust", 1.0, drawn, plus(through, step), stance)
