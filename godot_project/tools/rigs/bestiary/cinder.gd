extends "../rig.gd"
## A live coal on two legs, which the boss summons.

const COAL := Color("3a3038")
const EMBER := Color("ff7a24")
const FLAME := Color("ffd257")


func shape() -> void:
	glow(EMBER)
	glow(FLAME)
	joint("body", "", v(0, 0.55))
	ball(COAL, v(0, 0.6), v(0.85, 0.75, 0.8))
	box(FLAME, v(0.16, 0.72, 0.33), v(0.16, 0.12, 0.1))
	box(EMBER, v(0, 0.5, 0.35), v(0.4, 0.1, 0.1))
	joint("head", "body", v(0, 0.85))
	rod(EMBER, v(0, 0.82, -0.05), v(0, 1.55, -0.2), 0.32)
	rod(FLAME, v(0, 0.88, 0.12), v(0, 1.3, 0.05), 0.18)
	pair("leg", "body", v(0.2, 0.35))
	rod(EMBER, v(0.2, 0.35), v(0.24, 0.05), 0.08, 0.07)
	box(COAL, v(0.24, 0.06, 0.06), v(0.2, 0.12, 0.3))


func animate() -> void:
	breathe("wat")
	stride("wlk", 0.5, 30)
	stride("run", 0.34, 45, {body = v(12)})
	var drawn := {body = v(-25), body_at = v(0, -0.08, -0.2), head_grow = v(0.4, 0.5, 0.4)}
	strike("atk", 1.0, drawn, {body = v(65), body_at = v(0, 0.1, 0.55)})
	flinch()
	collapse({body_at = v(0, -0.4), body_grow = v(0.1, -0.6, 0.1), head_grow = GONE})
