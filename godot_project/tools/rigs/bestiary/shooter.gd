extends "../rig.gd"
## A floating eye with four fins.

const RAGE := Color("ff3b30")

var shell := Color("4f6fd8")
var lens := Color("6fe3ff")


func shape() -> void:
	glow(lens)
	glow(RAGE)
	joint("body", "", v(0, 1.2))
	ball(shell, v(0, 1.2), v(0.72, 0.72, 0.76))
	rod(IRON, v(0, 1.2, 0.2), v(0, 1.2, 0.4), 0.3, 0.24)
	rod(IRON, v(0, 0.92), v(0, 0.45), 0.14)
	ball(lens, v(0, 0.36), v(0.14, 0.2, 0.14))
	joint("eye", "body", v(0, 1.2, 0.35))
	ball(lens, v(0, 1.2, 0.38), v(0.34, 0.34, 0.24))
	joint("rage", "body", v(0, 1.2))
	ball(RAGE, v(0, 1.2), v(0.95, 0.95, 0.95))
	conceal()
	for name: String in ["upper", "lower"]:
		var up := 1.0 if name == "upper" else -1.0
		var root := v(0.25, 1.2 + 0.2 * up, 0.1)
		pair(name, "body", root)
		fin(
			IVORY,
			[
				root,
				root + v(0.35, 0.25 * up, -0.2),
				root + v(0.3, 0.22 * up, -0.9),
				root - v(0, 0, 0.4)
			]
		)


func animate() -> void:
	sway("wat", 1.6, {body_at = v(0, 0.07), upper = v(5), lower = v(-5)})
	sway("run", 0.7, {body_at = v(0, 0.05), body = v(0, 0, 10)}, {body = v(8)})
	var open := {upper = v(40, -55), lower = v(-40, -55)}
	var charged := plus(open, {eye_grow = v(0.9, 0.9, 0.9)})
	strike("atk_sh", 1.0, charged, {body = v(-20), body_at = v(0, 0, -0.45)})
	var enraged := plus(open, {rage_grow = SHOWN})
	steps("atk_an", 1.2, [REST, plus(enraged, {body = v(0, 1080)})])
	steps("atk_ji", 0.4, [enraged, plus(enraged, {body = v(0, 0, 360)})])
	flinch()
	collapse({body = v(50, 0, 70), body_at = v(0, -0.85), eye_grow = GONE})
