extends "../rig.gd"
## An armadillo. Its shell is a ball about the point that the brain spins it on.

const SHELL := Color("3fae8a")
const BANDS := Color("1f6b5c")
const SKIN := Color("edb98a")
## The `collision_radius` of the enemies that use it.
const RADIUS := 0.7


func shape() -> void:
	var centre := v(0, RADIUS)
	joint("body", "", centre)
	ball(SKIN, centre - v(0, 0.2), v(0.95, 0.65, 1.1))
	joint("shell", "body", centre)
	ball(SHELL, centre, Vector3.ONE * RADIUS * 1.92)
	rod(BANDS, centre - v(0.09), centre + v(0.09), RADIUS, RADIUS)
	for degrees in range(0, 360, 45):
		var out := v(0.5, 0.85).rotated(Vector3.RIGHT, deg_to_rad(degrees))
		rod(IVORY, centre + out * 0.58, centre + out * 0.86, 0.1)
	joint("head", "body", v(0, 0.6, 0.4))
	ball(SKIN, v(0, 0.62, 0.8), v(0.48, 0.44, 0.55))
	rod(SKIN, v(0, 0.6, 0.9), v(0, 0.48, 1.35), 0.18, 0.07)
	ball(INK, v(0, 0.49, 1.36), v(0.13, 0.12, 0.12))
	ball(INK, v(0.16, 0.71, 0.98), v(0.1, 0.12, 0.1))
	rod(SKIN, v(0.14, 0.75, 0.78), v(0.3, 1.18, 0.85), 0.1)
	joint("tail", "body", v(0, 0.5, -0.4))
	rod(BANDS, v(0, 0.5, -0.55), v(0, 0.15, -1.35), 0.17)
	for limb: String in ["arm", "leg"]:
		var z := 0.35 if limb == "arm" else -0.35
		pair(limb, "body", v(0.35, 0.45, z))
		rod(SKIN, v(0.36, 0.45, z), v(0.44, 0, z), 0.16, 0.13)


func animate() -> void:
	var open := {shell_grow = v(0, -0.3, 0.08), shell_at = v(0, 0.1)}
	var curled := {head_grow = GONE, tail_grow = GONE, arm_grow = GONE, leg_grow = GONE}
	var sitting := plus(open, {body = v(-50), body_at = v(0, 0.1), leg = v(50), tail = v(50)})
	breathe("wat1", open)
	stride("wlk", 0.5, 30, open)
	var sniff := {head = v(0, 30)}
	steps("stt", 1.1, [open, sitting, plus(sitting, sniff), plus(sitting, sniff, -1), open])
	var hop := plus(curled, {body = v(120), body_at = v(0, 0.8)})
	steps("trf1", 0.8, [open, sitting, hop, plus(curled, {body = v(360)})])
	steps("wat3", 0.5, [curled, curled])
	var upset := plus(open, {body = v(0, 0, 180), body_at = v(0, -0.1), head = v(25)})
	var kick := {arm = v(40), leg = v(-40), body = v(0, 0, 14)}
	var left := plus(upset, kick)
	var right := plus(upset, kick, -1)
	steps("trf2", 2.2, [curled, upset, left, right, left, right, left, right, open])
	flinch("dmg", open)
	collapse(upset)
