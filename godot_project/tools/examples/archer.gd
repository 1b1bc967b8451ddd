extends "swordsman.gd"
## The foot soldier with a hood and a bow.


func _init() -> void:
	super()
	tunic = Color("3f8a45")


func equip() -> void:
	select("head")
	ball(tunic, v(0, 1.56, -0.08), v(0.52, 0.54, 0.5))
	joint("weapon", "arm_l", v(0.38, 0.72))
	for end: float in [-1, 1]:
		rod(LEATHER, v(0.38, 0.68), v(0.38, 0.9, 0.62 * end), 0.05, 0.025)
	rod(STEEL, v(0.38, 0.9, -0.62), v(0.38, 0.9, 0.62), 0.012, 0.012)


func animate_attack() -> void:
	var drawn := {body = v(0, -50), head = v(0, 50), arm_l = v(-90, 45), arm_r = v(-90, 75)}
	strike("Shoot", 1.1, drawn, plus(drawn, {arm_r = v(10, -90)}))
