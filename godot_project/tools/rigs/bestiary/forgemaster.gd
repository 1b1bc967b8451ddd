extends "../rig.gd"
## The boss: a walking furnace. Its hammer runs 2.3 m along the +Y of the bone `hammer`.
##
## No clip moves `claw`, `door`, `armour`, `smoke` or `blaze`, which its cues hide and show.

const CAST := Color("4d5468")
const DARK := Color("2b2e3d")
const PLATE := Color("97a3b8")
const BRASS := Color("d9a441")
const VERDIGRIS := Color("3fb8a0")
const EMBER := Color("ff7a24")
const FLAME := Color("ffd257")
## The fractions between which a hammer blow falls.
const FALL := Vector2(0.45, 0.58)
const STANCE := {
	arm_r = Vector3(-18, 0, -6), hammer = Vector3(62, 0, 0), arm_l = Vector3(-26, 0, 6)
}


func shape() -> void:
	glow(EMBER)
	glow(FLAME)
	joint("hips", "", v(0, 1.1))
	rod(DARK, v(0, 0.7), v(0, 1.1), 0.7, 0.95)
	pair("leg", "hips", v(0.7, 1.0))
	rod(DARK, v(0.7, 1.0), v(0.85, 0.3), 0.36, 0.42)
	box(CAST, v(0.87, 0.22, 0.15), v(0.9, 0.44, 1.25), 0.75)
	_shape_body()
	_shape_head()
	pair("arm", "body", v(1.55, 3.0))
	ball(EMBER, v(1.5, 3.0), v(0.85, 0.85, 0.85))
	rod(DARK, v(1.6, 2.9), v(1.8, 2.0), 0.3, 0.28)
	rod(CAST, v(1.78, 2.2), v(1.8, 1.5), 0.36, 0.46)
	pair("armour", "arm", v(1.55, 3.0))
	ball(PLATE, v(1.62, 3.15), v(1.4, 1.05, 1.4))
	rod(BRASS, v(1.8, 3.5), v(2.25, 4.15), 0.22)
	_shape_hands()


func animate() -> void:
	breathe("wat", STANCE)
	_walk("wlk", 1.3, 20, plus(STANCE, {body = v(4)}))
	_walk("run", 0.75, 32, plus(STANCE, {body = v(12)}))
	_add_swings()
	_add_grab()
	_add_footwork()
	_add_fire()
	var reel := {body = v(-20, -15), hips_at = v(0, 0, -0.3), head = v(-20), arm = v(-25, 0, 40)}
	_act("dmg", 1.1, {0.15: reel, 0.6: plus(reel, {body = v(8, 25)})})
	var slumped := {hips_at = v(0, -0.55), leg = v(-75, 25), body = v(26), head = v(28)}
	slumped.merge({arm = v(-22, 0, 14), hammer = v(50)})
	_act(
		"kneel", 3.5, {0.06: reel, 0.16: slumped, 0.5: plus(slumped, {body = v(4)}), 0.86: slumped}
	)
	var fallen := {hips = v(-84), hips_at = v(0, -0.1, -0.4), arm = v(0, 0, 55), hammer = v(175)}
	var keys: Dictionary[float, Dictionary] = {0.0: STANCE, 0.75: fallen, 1.0: fallen}
	keys.merge({0.12: plus(STANCE, reel), 0.3: plus(STANCE, slumped), 0.5: plus(STANCE, slumped)})
	clip("ded", 2.4, keys)


func _shape_body() -> void:
	joint("body", "hips", v(0, 1.1))
	rod(CAST, v(0, 1.0), v(0, 1.9), 1.05, 1.35)
	rod(EMBER, v(0, 1.9), v(0, 2.25), 1.22, 1.22)
	rod(CAST, v(0, 2.25), v(0, 3.3), 1.38, 1.1)
	rod(BRASS, v(0, 2.2), v(0, 2.36), 1.44, 1.42)
	box(DARK, v(0, 1.6, 1.05), v(1.3, 1.1, 0.5))
	box(FLAME, v(0, 1.6, 1.1), v(1.0, 0.82, 0.46))
	rod(DARK, v(0.8, 1.5, -0.46), v(1.2, 1.5, -0.69), 0.36, 0.36)
	rod(FLAME, v(0.8, 1.5, -0.46), v(1.23, 1.5, -0.71), 0.25, 0.25)
	rod(DARK, v(0.62, 2.6, -0.95), v(0.75, 4.3, -1.15), 0.32, 0.3)
	rod(BRASS, v(0.74, 4.2, -1.14), v(0.76, 4.45, -1.17), 0.32, 0.42)
	joint("door", "body", v(0, 1.6, 1.0))
	for x: float in [0.0, 0.34]:
		box(DARK, v(x, 1.6, 1.36), v(0.22, 1.0, 0.1))
	joint("armour", "body", v(0, 2.6))
	rod(PLATE, v(0, 1.85), v(0, 2.21), 1.37, 1.42)
	box(PLATE, v(0, 2.82, 1.08), v(1.5, 0.85, 0.4), 0.8)
	ball(BRASS, v(0, 2.82, 1.27), v(0.5, 0.5, 0.2))
	joint("smoke", "body", v(0, 4.4, -1.1))
	rod(EMBER, v(0.76, 4.4, -1.17), v(0.8, 5.4, -1.3), 0.33)
	rod(FLAME, v(0.76, 4.4, -1.0), v(0.77, 5.0, -1.05), 0.2)
	conceal()
	joint("blaze", "body", v(0, 2.8))
	for x: float in [0.0, 0.36]:
		rod(EMBER, v(x, 2.4, 1.25), v(x * 1.4, 3.25, 1.03), 0.16)
	rod(EMBER, v(1.5, 3.2), v(1.9, 4.5, -0.2), 0.42)
	rod(FLAME, v(1.45, 3.3, 0.2), v(1.6, 4.0, 0.2), 0.25)
	conceal()


func _shape_head() -> void:
	joint("head", "body", v(0, 3.3, 0.3))
	box(DARK, v(0, 3.68, 0.35), v(1.0, 0.8, 0.95), 0.85)
	box(FLAME, v(0.22, 3.72, 0.78), v(0.28, 0.15, 0.1))
	box(PLATE, v(0, 3.42, 0.72), v(0.9, 0.3, 0.36))
	box(BRASS, v(0, 4.0, 0.36), v(1.02, 0.2, 0.98))
	rod(IVORY, v(0.42, 3.85, 0.35), v(0.95, 4.15, 0.45), 0.2, 0.15)
	rod(IVORY, v(0.92, 4.1, 0.45), v(0.95, 4.8, 0.65), 0.16)
	rod(BRASS, v(0, 4.05, 0.7), v(0, 4.55, 0.8), 0.16)


func _shape_hands() -> void:
	joint("hammer", "arm_r", v(-1.8, 1.3))
	ball(DARK, v(-1.8, 1.3), v(0.8, 0.75, 0.8))
	rod(BRASS, v(-1.8, 0.7), v(-1.8, 3.2), 0.12, 0.12)
	joint("maul", "hammer", v(-1.8, 3.2))
	box(PLATE, v(-1.8, 3.2), v(0.9, 0.9, 1.4))
	box(EMBER, v(-1.8, 3.2), v(0.7, 0.7, 1.6))
	box(DARK, v(-1.8, 3.2), v(1.0, 1.0, 0.45))
	joint("claw", "arm_l", v(1.8, 1.5))
	rod(VERDIGRIS, v(1.8, 1.65), v(1.8, 1.15), 0.5, 0.56)
	joint("grip", "claw", v(1.8, 0.7))
	for side: float in [1.0, -1.0]:
		var root := v(1.8 + 0.35 * side, 1.2)
		joint("outer" if side > 0 else "inner", "claw", root)
		for z: float in [0.24, -0.24]:
			var knuckle := root + v(0.32 * side, -0.45, z)
			rod(VERDIGRIS, root + v(0, 0, z), knuckle, 0.2, 0.19)
			rod(IVORY, knuckle + v(0, 0.08), root + v(-0.2 * side, -1.0, z), 0.19)


## A clip from its stance and back, through `poses` that are added to it.
func _act(token: String, seconds: float, poses: Dictionary) -> void:
	var keys: Dictionary[float, Dictionary] = {0.0: STANCE, 1.0: STANCE}
	for fraction: float in poses:
		keys[fraction] = plus(STANCE, poses[fraction])
	clip(token, seconds, keys)


func _walk(token: String, seconds: float, degrees: float, base: Dictionary) -> void:
	var swing := {leg_l = v(-degrees), leg_r = v(degrees), hips = v(0, 0, 4), body = v(0, 9)}
	sway(token, seconds, swing, base)


func _swing(token: String, seconds: float, from: Dictionary, to: Dictionary) -> void:
	_act(token, seconds, {0.25: plus(REST, from, 0.92), FALL.x: from, FALL.y: to, 0.8: to})


func _add_swings() -> void:
	var level := {hips_at = v(0, -0.12), arm_r = v(-32, 20), hammer = v(82), maul = v(0, 90)}
	var right := plus(level, {body = v(2, -65), head = v(0, 50), hammer = v(-15)})
	var left := plus(level, {body = v(10, 80), head = v(0, -50), arm_l = v(45)})
	_swing("swing", 1.3, right, left)
	_swing("backswing", 1.25, left, plus(right, {body = v(8), hammer = v(15)}))
	var high := {body = v(-16, -10), arm_r = v(-140, 0, 10), hammer = v(45), arm_l = v(-20, 0, 30)}
	var down := {hips_at = v(0, -0.15), body = v(22, 25), arm_r = v(-44), hammer = v(88)}
	down.merge({head = v(-10, -25), arm_l = v(40), leg = v(0, 0, 12)})
	var poses := {0.25: plus(REST, high, 0.92), FALL.x: high, 0.52: down, 0.85: down}
	_act("smash", 1.9, poses)


func _add_grab() -> void:
	var open := {outer = v(0, 0, 45), inner = v(0, 0, -45)}
	var drawn := plus(open, {body = v(-6, 40), head = v(0, -35), arm_l = v(-55, 25, 10)})
	var thrust := {hips_at = v(0, -0.15), body = v(15, -35), head = v(0, 30), arm_l = v(-44)}
	var aloft := {body = v(-10, -25), head = v(-20, 30), arm_l = v(-85)}
	var dashed := {hips_at = v(0, -0.1), body = v(24, -40), head = v(0, 30), arm_l = v(-32)}
	var poses := {0.12: drawn, 0.25: drawn, 0.29: plus(thrust, open), 0.33: thrust, 0.38: thrust}
	poses.merge({0.52: aloft, 0.66: plus(aloft, {arm_l = v(-20)}), 0.71: dashed})
	poses[0.88] = plus(dashed, open)
	_act("grab", 3.0, poses)


func _add_footwork() -> void:
	var raised := {hips = v(-6, 0, 16), hips_at = v(0, 0.25), leg_l = v(-75, 0, 25)}
	raised.merge({leg_r = v(6, 0, -16), arm = v(-30, 0, 45)})
	var landed := {hips_at = v(0, -0.3), body = v(14), leg = v(0, 0, 28), arm = v(0, 0, 22)}
	_act("stomp", 1.5, {0.3: raised, 0.48: raised, 0.55: landed, 0.75: landed})
	var airborne := {hips_at = v(0, 1.1), body = v(-10), leg = v(-35), arm = v(-110, 0, 25)}
	_act("leap", 2.0, {0.12: landed, 0.25: landed, 0.42: airborne, 0.58: landed, 0.85: landed})


func _add_fire() -> void:
	var hunched := {hips_at = v(0, -0.2), body = v(22), head = v(20), arm = v(-15, -20)}
	var proud := {body = v(-18), head = v(-22), arm = v(-70, 0, 60), hammer = v(30)}
	var shaking := plus(proud, {body = v(-3, 0, 3), head = v(0, 12)})
	_act("roar", 2.2, {0.3: hunched, 0.42: proud, 0.6: shaking, 0.8: proud})
	var bowed := {body = v(30), head = v(-28), arm = v(15, 0, 25), hammer = v(-30)}
	var poses := {0.2: bowed, 0.88: bowed}
	for puff: float in [0.3, 0.5, 0.7]:
		poses[puff] = plus(bowed, {hips_at = v(0, -0.25)})
		poses[puff + 0.08] = bowed
	_act("vent", 2.2, poses)
	_sweep("beam", 4.0, 1.2, 3.2, 160)
	_sweep("wheel", 5.5, 1.55, 4.55, 240)


## Turns the furnace's mouth evenly through `degrees` between two times, as the beam does.
func _sweep(token: String, seconds: float, from: float, to: float, degrees: float) -> void:
	var braced := {hips_at = v(0, -0.3), leg = v(0, 0, 28), head = v(-10), arm = v(-35, 0, 65)}
	var poses := {0.1: plus(braced, {body = v(0, -degrees / 2)})}
	for step in 31:
		var share := step / 30.0
		var turned := {body = v(0, degrees * (share - 0.5))}
		poses[lerpf(from, to, share) / seconds] = plus(braced, turned)
	_act(token, seconds, poses)
