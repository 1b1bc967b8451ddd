extends "../rig.gd"
## A lily with teeth.

const STEM := Color("3f9b4f")
const LEAF := Color("2b7045")
const PETAL := Color("f078c8")
const VENOM := Color("c6ff4d")
const SUFFIX := "_re2_b_root"
const PETALS := 6


func shape() -> void:
	glow(VENOM)
	joint("leaves", "", v())
	for degrees: float in [30.0, 90.0, 150.0]:
		var leaf := PackedVector3Array(
			[v(0, 0.03), v(0.26, 0.16, 0.55), v(0, 0.3, 1.1), v(-0.26, 0.16, 0.55)]
		)
		fin(LEAF, Transform3D(Basis(Vector3.UP, deg_to_rad(degrees))) * leaf)
	ball(STEM, v(0, 0.2), v(0.6, 0.45, 0.6))
	joint("body", "", v(0, 0.2))
	rod(STEM, v(0, 0.2), v(0, 0.98, -0.15), 0.14, 0.11)
	joint("neck", "body", v(0, 0.95, -0.15))
	rod(STEM, v(0, 0.92, -0.15), v(0, 1.6), 0.11, 0.1)
	var heart := v(0, 1.62, 0.2)
	joint("head", "neck", v(0, 1.6))
	rod(STEM, v(0, 1.6, -0.15), heart, 0.1, 0.27)
	ball(VENOM, heart, v(0.36, 0.36, 0.26))
	joint("bloom", "head", heart)
	for petal in PETALS / 2:
		var place := Transform3D(Basis(Vector3.FORWARD, TAU * (petal + 0.5) / PETALS), heart)
		var corners := [v(0, 0.12), v(0.26, 0.48, 0.2), v(0, 0.92, 0.42), v(-0.26, 0.48, 0.2)]
		fin(PETAL, place * PackedVector3Array(corners))
		rod(IVORY, place * v(0, 0.24, 0.05), place * v(0, 0.16, 0.4), 0.06)


func animate() -> void:
	var shut := {bloom_grow = v(-0.68, -0.68, 0.7)}
	var drooping := plus(shut, {body = v(10), neck = v(55), head = v(15)})
	var wide := {neck = v(-20), head = v(-10), bloom_grow = v(0.3, 0.3, -0.4)}
	sway("waitc" + SUFFIX, 2.6, {neck = v(5)}, drooping)
	steps("wake" + SUFFIX, 1.0, [drooping, shut, wide, REST])
	sway("waito" + SUFFIX, 1.6, {body = v(0, 0, 7), neck = v(0, 0, -12), head = v(0, 0, 8)})
	var bent := plus(wide, {body = v(-28), neck = v(-15), head = v(40)})
	var snap := plus(shut, {body = v(45), neck = v(25), head = v(-60), body_grow = v(0, 0.15)})
	strike("attack" + SUFFIX, 1.2, bent, snap)
	flinch("damege" + SUFFIX)
	collapse(plus(shut, {body = v(55, 40), neck = v(55), head = v(-20)}), "die" + SUFFIX)
