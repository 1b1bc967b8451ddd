extends "res://duel/autopilot.gd"
## The duel's autopilot, which also jumps shockwaves, rolls through beams and goes for the claw.

const Jumper := preload("knight.gd")
## The seconds before a shockwave or a beam arrives at which it jumps, or rolls.
const JUMP_LEAD := 0.2
const ROLL_LEAD := 0.08
## Metres from the boss's middle at which it strikes.
const STAND := 2.5
## How many ways out of a pool it tries, and how far off the floor.
const WAYS := 12
const LIFT := Vector3(0, 0.1, 0)

@export var boss: EnemyBrain

## The bearing of each beam on the last tick, and the radius of each shockwave, by its id.
var _last: Dictionary[int, float] = {}
var _knows_the_grab := false


## The first grab takes it by surprise, so that a fight shows one.
func _choose_answer(attack: Dictionary) -> Answer:
	if attack.id == "grab" and not _knows_the_grab:
		_knows_the_grab = true
		return Answer.FUMBLE
	return super(attack)


func _answer_shots(shots: Array) -> float:
	var soonest := INF
	for shot: Dictionary in shots:
		if shot.shape == "shockwave":
			soonest = minf(soonest, _answer_shockwave(shot))
		elif shot.shape == "beam":
			soonest = minf(soonest, _answer_beam(shot))
		elif _depth_in(shot, knight.global_position) > 0:
			soonest = 0
	return soonest


func _answer_shockwave(shot: Dictionary) -> float:
	var away: Vector3 = (knight.global_position - shot.position).slide(Vector3.UP)
	var speed := _rate(shot.id, shot.radius)
	var gap: float = away.length() - shot.radius - 2 * knight.collision_radius
	if gap < -1 or speed <= 0:
		return INF
	if gap / speed < JUMP_LEAD:
		(knight as Jumper).jump()
	return gap / speed


func _answer_beam(shot: Dictionary) -> float:
	var along: Vector3 = (shot.end - shot.position).slide(Vector3.UP)
	var away: Vector3 = (knight.global_position - shot.position).slide(Vector3.UP)
	var turning := _rate(shot.id, atan2(along.x, along.z))
	var bearing := along.signed_angle_to(away, Vector3.UP)
	var width := asin(minf((shot.radius + knight.collision_radius) / away.length(), 1))
	if not shot.armed and absf(bearing) < 2 * width:
		knight.steer = away.normalized().rotated(Vector3.UP, PI / 2 if bearing > 0 else -PI / 2)
		return 0
	var ahead := bearing * signf(turning)
	if ahead <= 0:
		return INF
	var seconds := (ahead - width) / absf(turning)
	if seconds < ROLL_LEAD:
		_roll(away.rotated(Vector3.UP, -signf(turning) * PI / 2))
	return seconds


## Pools overlap, and the boss may bar the way, so it tries ways all round.
func _avoid_pools(shots: Array) -> void:
	if _heat(shots, knight.global_position) == 0:
		if _heat(shots, knight.global_position + knight.steer * 0.3) > 0:
			knight.steer = Vector3.ZERO
		return
	var least := INF
	for turn in WAYS:
		var way := Vector3.BACK.rotated(Vector3.UP, TAU * turn / WAYS)
		var heat := _heat(shots, knight.global_position + way)
		if (
			heat < least
			and not knight.test_move(knight.transform.translated(way * 0.1 + LIFT), way)
		):
			least = heat
			knight.steer = way


func _heat(shots: Array, point: Vector3) -> float:
	var heat := 0.0
	for shot: Dictionary in shots:
		heat += _depth_in(shot, point)
	return heat


## How far `point` is inside a pool and its margin. 0 for any other shot.
func _depth_in(shot: Dictionary, point: Vector3) -> float:
	var away: Vector3 = (point - shot.position).slide(Vector3.UP)
	return maxf(shot.radius + MARGIN - away.length(), 0) if shot.shape == "pool" else 0.0


## How fast `value` has grown since the last tick.
func _rate(id: int, value: float) -> float:
	var growth := angle_difference(_last.get(id, value), value)
	_last[id] = value
	return growth / get_physics_process_delta_time()


## The boss's summons come first.
func _choose_foe() -> Node3D:
	for enemy: Node3D in get_tree().get_nodes_in_group("enemies"):
		var is_near := enemy.global_position.distance_to(knight.global_position) < danger
		if enemy != boss.get_parent() and is_near:
			return enemy
	return super()


func _engage(foe: Node3D) -> void:
	if foe != boss.get_parent():
		super(foe)
		return
	var away := (knight.global_position - foe.global_position).slide(Vector3.UP)
	var claw: Vector3 = foe.get_node("Claw").global_position - foe.global_position
	var round_to := away.signed_angle_to(claw.slide(Vector3.UP), Vector3.UP)
	if boss.get_part_health("claw") == 0 or absf(round_to) < 0.5:
		round_to = 0
	if away.length() > STAND + 0.3 or round_to:
		var next := away.rotated(Vector3.UP, clampf(round_to, -0.5, 0.5)).normalized() * STAND
		knight.steer = (next - away).normalized()
	if away.length() < STAND + 0.4 and boss.get_damage_taken_multiplier() > 0:
		_strike(boss)
