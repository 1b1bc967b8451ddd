extends "../rig.gd"
## A cobra. It is built raised, and its low pose folds the neck forward.

const SCALES := Color("8a4fc9")
const BANDS := Color("f7c948")
const EYE := Color("ff5a3c")
const LOW := {
	neck = Vector3(82, 0, 0),
	nape = Vector3(5, 0, 0),
	head = Vector3(-85, 0, 0),
	hood_grow = Vector3(-0.7, 0, 0),
	body_at = Vector3(0, 0, -0.6)
}


func shape() -> void:
	glow(EYE)
	joint("body", "", v(0, 0.24))
	ball(SCALES, v(0, 0.26), v(0.58, 0.54, 0.62))
	var parent := "body"
	var from := v(0, 0.24)
	var radius := 0.25
	for name: String in ["tail", "coil", "tip"]:
		var to := v(0, radius - 0.06, from.z - 0.6)
		joint(name, parent, from)
		rod(SCALES, from, to, radius, radius - 0.06)
		ball(BANDS, to, Vector3.ONE * (radius - 0.03) * 2)
		parent = name
		from = to
		radius -= 0.06
	joint("neck", "body", v(0, 0.26))
	rod(SCALES, v(0, 0.26), v(0, 1), 0.25, 0.21)
	ball(BANDS, v(0, 1), v(0.48, 0.4, 0.48))
	joint("nape", "neck", v(0, 1))
	rod(SCALES, v(0, 1), v(0, 1.75), 0.21, 0.17)
	joint("hood", "nape", v(0, 1.5))
	ball(SCALES, v(0, 1.52, -0.04), v(1.25, 1, 0.2))
	ball(BANDS, v(0.33, 1.52, -0.02), v(0.3, 0.5, 0.26))
	joint("head", "nape", v(0, 1.78))
	ball(SCALES, v(0, 1.86, 0.2), v(0.54, 0.34, 0.8))
	ball(EYE, v(0.18, 1.96, 0.35), v(0.13, 0.11, 0.16))
	rod(IVORY, v(0.1, 1.8, 0.48), v(0.1, 1.55, 0.5), 0.045)
	joint("jaw", "head", v(0, 1.74))
	ball(BANDS, v(0, 1.72, 0.22), v(0.38, 0.14, 0.62))


func animate() -> void:
	var wave := {
		tail = v(0, 28), coil = v(0, -58), tip = v(0, 62), neck = v(0, 14), head = v(0, 0, -10)
	}
	var coiled := {tail = v(0, 40), coil = v(0, 65), tip = v(0, 65)}
	var raised := plus(coiled, {neck = v(-14), nape = v(24)})
	sway("wat1", 2.0, {neck = v(0, 8), tip = v(0, 20)}, plus(LOW, coiled, 0.6))
	sway("wlk", 0.7, wave, LOW)
	steps("stt", 0.6, [LOW, plus(raised, {neck = v(-12), jaw = v(40)}), raised])
	sway("wat2", 0.7, {neck = v(0, 0, 9), nape = v(0, 0, -15), tip = v(0, 25)}, raised)
	var drawn := {neck = v(-32), nape = v(10), jaw = v(55), hood_grow = v(0.3)}
	var bite := {neck = v(70), head = v(-55), body_at = v(0, 0, 0.4), jaw = v(15)}
	strike("atk1", 0.8, drawn, bite, raised)
	var across := {neck = v(70, 65), head = v(-65), jaw = v(30)}
	strike("atk2", 0.9, {neck = v(55, -100), head = v(-40), jaw = v(45)}, across, raised)
	steps("wt2w", 0.6, [raised, LOW])
	flinch("dmg", plus(LOW, {neck = v(-25)}))
	collapse(
		plus(coiled, {neck = v(90, 30), nape = v(0, 0, 35), head = v(-80, 0, 30), jaw = v(35)})
	)
