extends "../rigs/rig.gd"
## A foot soldier, whose clips are named as a bought rig's would be.

const SKIN := Color("e8b48a")
const LEATHER := Color("6b4528")

var tunic := Color("b8362f")


func shape() -> void:
	joint("body", "", v(0, 0.7))
	box(tunic, v(0, 0.95), v(0.56, 0.7, 0.38), 0.9)
	box(LEATHER, v(0, 0.76), v(0.57, 0.08, 0.39))
	joint("head", "body", v(0, 1.3))
	ball(SKIN, v(0, 1.5), v(0.44, 0.46, 0.44))
	eyes(INK, v(0.1, 1.52, 0.19), 0.07)
	pair("leg", "body", v(0.14, 0.62))
	rod(LEATHER, v(0.14, 0.62), v(0.14, 0.1), 0.11, 0.1)
	box(INK, v(0.14, 0.08, 0.05), v(0.2, 0.16, 0.32), 0.8)
	pair("arm", "body", v(0.34, 1.2))
	rod(tunic, v(0.34, 1.22), v(0.38, 0.78), 0.11, 0.08)
	ball(SKIN, v(0.38, 0.72), v(0.16, 0.16, 0.16))
	equip()


func equip() -> void:
	select("head")
	rod(IRON, v(0, 1.6), v(0, 1.88), 0.32, 0.05)
	joint("weapon", "arm_r", v(-0.38, 0.72))
	box(IRON, v(-0.38, 0.72, 0.12), v(0.3, 0.07, 0.07))
	rod(STEEL, v(-0.38, 0.72, 0.12), v(-0.38, 0.76, 1.35), 0.08, 0.025)


func animate() -> void:
	breathe("Idle")
	stride("Walk", 0.9, 25)
	stride("Run", 0.5, 42, {body = v(12)})
	flinch("Hit")
	collapse({body = v(-88), body_at = v(0, -0.48), arm = v(0, 0, 60), weapon = v(80)}, "Death")
	animate_attack()


func animate_attack() -> void:
	var drawn := {body = v(0, -60), arm_r = v(-80, -50), weapon = v(60)}
	strike("Attack", 0.9, drawn, {body = v(12, 60), arm_r = v(-85, 35), weapon = v(80)})
