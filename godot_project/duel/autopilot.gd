extends Node
## Leads the knight by what a person could see or learn: the table, the clips and the shots in the
## air. It blocks most blows, parries some, rolls from what it cannot stop, and fumbles a few.

enum Answer { BLOCK, PARRY, DODGE, FUMBLE }

const Knight := preload("knight.gd")
## The seconds before a blow at which each answer begins.
const LEADS: Array[float] = [0.45, 0.07, 0.05, -INF]
## It starts no swing with a blow this many seconds away.
const CAUTION := 0.55
## Metres that it keeps from the rim of a pool.
const MARGIN := 0.8
const FUMBLES := 0.1
const PARRIES := 0.15
## Seconds from one swing to the next, so that it is free to answer.
const PAUSE := 0.65

@export var knight: Knight
## Metres within which a blow may reach it.
@export var danger := 4.0

var random := RandomNumberGenerator.new()

## The next `hit` event of the attack that each enemy is in, and the answer to it.
var _blows: Dictionary[EnemyBrain, Dictionary] = {}
## By the id of each shot that has come at it.
var _fumbled: Dictionary[int, bool] = {}
var _pause_left := 0.0


func watch(brain: EnemyBrain) -> void:
	brain.attack_started.connect(_expect.bind(brain, -1.0))
	brain.window_closed.connect(_on_window_closed.bind(brain))
	brain.attack_cancelled.connect(forget.bind(brain).unbind(1))


func forget(brain: EnemyBrain) -> void:
	_blows.erase(brain)


func _physics_process(delta: float) -> void:
	knight.steer = Vector3.ZERO
	knight.hold_shield(false)
	_pause_left -= delta
	var foe := _choose_foe()
	if not foe:
		return
	var shots: Array = (foe.get_node("EnemyBrain") as EnemyBrain).get_director().get_shots()
	var soonest := minf(_answer_blows(), _answer_shots(shots))
	if not knight.steer and soonest > CAUTION:
		_engage(foe)
	if knight.is_free():
		_avoid_pools(shots)


## Returns the seconds until the next blow.
func _answer_blows() -> float:
	var soonest := INF
	for brain in _blows:
		var body: Node3D = brain.get_parent()
		var away := knight.global_position - body.global_position
		if brain.get_target() != knight or away.length() > danger:
			continue
		var seconds := _seconds_until_blow(brain)
		var answer: Answer = _blows[brain].answer
		soonest = minf(soonest, seconds)
		if seconds < LEADS[answer] and answer == Answer.DODGE:
			_roll(away.rotated(Vector3.UP, PI / 3))
		elif seconds < LEADS[answer]:
			knight.hold_shield(true)
	return soonest


func _seconds_until_blow(brain: EnemyBrain) -> float:
	if brain.get_phase() == "telegraph":
		return INF
	var clips: AnimationPlayer = brain.get_parent().find_child("AnimationPlayer")
	var due: float = _blows[brain].at * clips.get_animation(clips.assigned_animation).length
	return (due - clips.current_animation_position) / _blows[brain].speed


## Returns the seconds until the next bolt arrives.
func _answer_shots(shots: Array) -> float:
	var soonest := INF
	for shot: Dictionary in shots:
		var velocity: Vector3 = shot.velocity.slide(Vector3.UP)
		if shot.shape != "bolt" or not velocity:
			continue
		var offset: Vector3 = (knight.global_position - shot.position).slide(Vector3.UP)
		var ahead := offset.dot(velocity.normalized())
		var touch: float = shot.radius + knight.collision_radius
		if ahead < 0 or offset.slide(velocity.normalized()).length() > touch + 0.2:
			continue
		if _fumbled.get_or_add(shot.id, random.randf() < 2 * FUMBLES):
			continue
		var seconds := (ahead - touch) / velocity.length()
		soonest = minf(soonest, seconds)
		if shot.brain and shot.brain.get_parent() == knight.threat():
			knight.hold_shield(knight.wants_shield or seconds < LEADS[Answer.BLOCK])
		elif seconds < LEADS[Answer.DODGE]:
			_roll(velocity.rotated(Vector3.UP, PI / 2))
	return soonest


func _avoid_pools(shots: Array) -> void:
	for shot: Dictionary in shots:
		var away: Vector3 = (knight.global_position - shot.position).slide(Vector3.UP)
		if shot.shape != "pool" or away.length() > shot.radius + MARGIN + 0.3:
			continue
		var outward := away.normalized() if away.length() > 0.1 else knight.basis.x
		if away.length() < shot.radius + MARGIN:
			knight.steer = outward
		elif knight.steer.dot(outward) < 0:
			knight.steer = knight.steer.slide(outward).normalized()


func _roll(way: Vector3) -> void:
	knight.steer = way.slide(Vector3.UP).normalized()
	knight.dodge()


## The nearest, but the balcony comes last.
func _choose_foe() -> Node3D:
	var foe: Node3D
	var least := INF
	for enemy: Node3D in get_tree().get_nodes_in_group("enemies"):
		var offset := enemy.global_position - knight.global_position
		var cost := offset.length() + 20 * absf(offset.y)
		if cost < least:
			least = cost
			foe = enemy
	return foe


func _engage(foe: Node3D) -> void:
	var brain: EnemyBrain = foe.get_node("EnemyBrain")
	var distance := knight.global_position.distance_to(foe.global_position)
	if brain in _blows and brain.get_target() == knight and distance < danger:
		return
	if distance > knight.sword.reach or not knight.is_level_with(foe):
		knight.steer_to(foe.global_position)
	else:
		_strike(brain)


func _strike(brain: EnemyBrain) -> void:
	if knight.is_free() and (_pause_left <= 0 or brain.get_state() == EnemyBrain.HURT):
		_pause_left = PAUSE
		knight.strike()


func _choose_answer(attack: Dictionary) -> Answer:
	var luck := random.randf()
	if luck < FUMBLES:
		return Answer.FUMBLE
	if attack.blockable:
		return Answer.PARRY if attack.parryable and luck > 1 - PARRIES else Answer.BLOCK
	return Answer.PARRY if attack.parryable and luck > 0.4 else Answer.DODGE


## Prepares for the attack's first `hit` event after the fraction `after`.
func _expect(attack_id: String, brain: EnemyBrain, after: float) -> void:
	forget(brain)
	for attack: Dictionary in EnemyAttackRegistry.get_attacks(brain.enemy_data.id):
		for event: Dictionary in attack.get("events", []) if attack.id == attack_id else []:
			if event.get("hit") and event.at > after:
				var answer := _choose_answer(attack)
				_blows[brain] = {"at": event.at, "speed": attack.animation_speed, "answer": answer}
				return


func _on_window_closed(attack_id: String, brain: EnemyBrain) -> void:
	if brain in _blows:
		_expect(attack_id, brain, _blows[brain].at)
