extends "../rig.gd"
## A night watchman with a club. He has knees, and a planted foot of his stays where it is.

const SKIN := Color("e8b48a")
const COAT := Color("3f6f4f")
const WOOD := Color("6b4528")
const HIP := Vector3(0.16, 0.85, 0)
## Metres of a thigh, and of a shin.
const BONE := 0.38
const POSES_A_SECOND := 30
const STANCE := {arm_r = Vector3(-20, 0, 0), hand_r = Vector3(55, 0, 0)}


func shape() -> void:
	joint("body", "", v(0, HIP.y))
	box(COAT, v(0, 0.86), v(0.58, 0.3, 0.42), 0.8)
	joint("chest", "body", v(0, 0.98))
	box(COAT, v(0, 1.22), v(0.46, 0.5, 0.34), 1.2)
	box(WOOD, v(0, 1), v(0.5, 0.08, 0.38))
	joint("head", "chest", v(0, 1.47))
	ball(SKIN, v(0, 1.63), v(0.38, 0.38, 0.38))
	eyes(INK, v(0.09, 1.63, 0.16), 0.06)
	rod(STEEL, v(0, 1.7), v(0, 1.74), 0.33, 0.24)
	rod(STEEL, v(0, 1.74), v(0, 1.92), 0.22, 0.08)
	pair("leg", "body", HIP)
	rod(IRON, HIP, HIP - v(0, BONE), 0.12, 0.1)
	pair("knee", "leg", HIP - v(0, BONE))
	rod(IRON, HIP - v(0, BONE), HIP - v(0, 2 * BONE), 0.1, 0.08)
	pair("foot", "knee", HIP - v(0, 2 * BONE))
	box(INK, v(HIP.x, 0.07, 0.06), v(0.18, 0.14, 0.32), 0.8)
	pair("arm", "chest", v(0.34, 1.38))
	rod(COAT, v(0.34, 1.4), v(0.38, 0.9), 0.1, 0.08)
	pair("hand", "arm", v(0.38, 0.84))
	ball(SKIN, v(0.38, 0.84), v(0.16, 0.16, 0.16))
	select("hand_r")
	rod(WOOD, v(-0.38, 0.74), v(-0.38, 1.65), 0.04, 0.11)


func animate() -> void:
	breathe("wat", STANCE)
	_walk("wlk", 0.9, v(0, 0, 1.3), 0.55)
	_walk("run", 0.6, v(0, 0, 3.4), 0.36)
	_walk("walk_back", 0.8, v(0, 0, -1.1), 0.55)
	_walk("strafe_left", 0.6, v(1.2), 0.5)
	_walk("strafe_right", 0.6, v(-1.2), 0.5)
	var high := {chest = v(-14, -20), arm_r = v(-135, 0, 10), hand_r = v(40)}
	strike("atk", 1.1, high, {chest = v(26, 15), arm_r = v(-50, 15), hand_r = v(90)}, STANCE)
	flinch("dmg", STANCE)
	collapse({body = v(-88), body_at = v(0, -0.6), arm = v(0, 0, 60)}, "ded", STANCE)


## A loop for going at `velocity`, in which each foot is down for the share `down`.
func _walk(token: String, seconds: float, velocity: Vector3, down: float) -> void:
	var count := roundi(seconds * POSES_A_SECOND)
	var step := velocity * seconds * down
	var poses: Array[Dictionary] = []
	for index in count + 1:
		var phase := float(index) / count
		var swing := v(cos(phase * TAU) * step.z * 35)
		var sink := v(0, -0.085 - 0.02 * cos((phase + 0.5 - down) * 2 * TAU) - step.length() * 0.02)
		var pose := {body_at = sink, chest = v(velocity.z * 3), arm_l = swing, arm_r = -swing / 2}
		for side: String in ["_l", "_r"]:
			var own := fposmod(phase + (0.5 if side == "_r" else 0.0), 1)
			var wide := v(absf(step.x) * (0.2 if side == "_l" else -0.2))
			pose.merge(_leg(side, v(0, -2 * BONE) - sink + wide + _foot_at(own, step, down)))
		poses.append(plus(STANCE, pose))
	steps(token, seconds, poses)
	_baker.leave_even(token)


## Back along the ground at one speed, and then forward through the air.
func _foot_at(phase: float, step: Vector3, down: float) -> Vector3:
	if phase <= down:
		return step * (0.5 - phase / down)
	var share := (phase - down) / (1 - down)
	var back := -(1 - down) / down
	var along := bezier_interpolate(-0.5, -0.5 + back / 3, 0.5 - back / 3, 0.5, share)
	return step * along + v(0, sin(share * PI) * (0.1 + 0.12 * step.length()))


## The turns that put a level foot at `ankle` from its hip, with the knee ahead.
func _leg(side: String, ankle: Vector3) -> Dictionary:
	var bend := sqrt(maxf(BONE * BONE - ankle.length_squared() / 4, 0))
	var knee := ankle / 2 + Vector3.BACK.slide(ankle.normalized()).normalized() * bend
	var thigh := Quaternion(Vector3.DOWN, knee.normalized())
	var shin := Quaternion(Vector3.DOWN, knee.direction_to(ankle))
	var turns := {"leg": thigh, "knee": thigh.inverse() * shin, "foot": shin.inverse()}
	var pose := {}
	for name: String in turns:
		var degrees: Vector3 = turns[name].get_euler() * 180 / PI
		pose[StringName(name + side)] = degrees
	return pose
