extends "../rig.gd"
## A shrimp that wears a crate. Hidden, it is the same crate as those in the arena.

const Crate := preload("../props/crate.gd")
const SHELL := Color("f2635a")
const PALE := Color("ffc9a8")
const HIDDEN := {crate_at = Vector3(0, -0.7, 0), meat_grow = GONE}


func shape() -> void:
	joint("body", "", v(0, 0.5))
	joint("crate", "body", v(0, 0.7, -0.3))
	Crate.add_to(self, 1.2)
	joint("meat", "body", v(0, 0.5))
	ball(SHELL, v(0, 0.55, 0.1), v(0.8, 0.6, 1.1))
	rod(SHELL, v(0, 0.5, -0.3), v(0, 0.25, -0.85), 0.26, 0.12)
	fin(PALE, [v(0, 0.28, -0.75), v(0.3, 0.2, -1.15), v(-0.3, 0.2, -1.15)])
	joint("head", "meat", v(0, 0.6, 0.5))
	rod(SHELL, v(0, 0.58, 0.5), v(0, 0.62, 1), 0.2)
	rod(PALE, v(0.13, 0.65, 0.55), v(0.2, 0.95, 0.7), 0.05, 0.04)
	eyes(IVORY, v(0.2, 1, 0.72), 0.22)
	rod(PALE, v(0.08, 0.62, 0.75), v(0.7, 1.4, 1), 0.03)
	pair("claw", "meat", v(0.35, 0.55, 0.35))
	rod(PALE, v(0.3, 0.55, 0.35), v(0.68, 0.5, 0.65), 0.08, 0.08)
	ball(SHELL, v(0.7, 0.52, 0.8), v(0.42, 0.34, 0.5))
	rod(SHELL, v(0.8, 0.52, 0.9), v(0.72, 0.52, 1.42), 0.13)
	rod(PALE, v(0.6, 0.52, 0.9), v(0.5, 0.52, 1.28), 0.1)
	pair("leg", "meat", v(0.3, 0.45))
	for z: float in [-0.25, 0.0, 0.25]:
		rod(PALE, v(0.3, 0.48, z), v(0.66, 0, z * 1.6), 0.08)


func animate() -> void:
	var burst := {body_at = v(0, 0.5), crate_at = v(0, 0.35), crate = v(-25), claw = v(-50, 45)}
	var peek := plus(HIDDEN, {crate = v(-22), meat_grow = SHOWN * 0.55, meat_at = v(0, -0.3)})
	clip("stt", 1.3, {0.0: HIDDEN, 0.2: peek, 0.45: peek, 0.65: burst, 0.85: REST, 1.0: REST})
	var left := plus(HIDDEN, {crate = v(0, 0, 7), body_at = v(0, 0.06)})
	var right := plus(left, {crate = v(0, 0, -14)})
	steps("wlk2", 0.7, [HIDDEN, left, right, left, right, HIDDEN])
	steps("tk2", 0.7, [REST, peek, HIDDEN])
	sway("tk1", 0.9, {claw = v(8, 10), crate = v(3), head = v(0, 10)})
	sway("wlk1", 0.3, {leg_l = v(0, 25), leg_r = v(0, 25), crate = v(0, 0, 5), claw = v(6)})
	var spread := {
		body = v(-25), body_at = v(0, 0.15), claw = v(-45, 55), claw_grow = v(0.4, 0.4, 0.4)
	}
	strike("atk", 0.95, spread, {body = v(8), body_at = v(0, 0, 0.55), claw = v(0, -38)})
	flinch()
	collapse(
		{
			meat = v(0, 0, 175),
			meat_at = v(0, -0.1, 0.4),
			crate = v(-90),
			crate_at = v(0, -0.5, -0.3)
		}
	)
