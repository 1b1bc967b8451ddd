extends Node3D
## One enemy and the dummy, on the room's own clock. The enemy is a plain [EnemyBrain].

signal reported(line: String, color: Color)
signal cleared

const Camera := preload("camera.gd")
const Commentary := preload("commentary.gd")
const Dummy := preload("dummy.gd")
const Fighter := preload("fighter.gd")
const Pilot := preload("pilot.gd")
const Scenery := preload("scenery.gd")
const START_DISTANCE := 7.0

var director := EnemyDirector.new()
var dummy := Dummy.new()
var pilot := Pilot.new(dummy)
var camera := Camera.new()
var brain: EnemyBrain
var speed := 1.0
var luck := 1
var is_paused := false
## The lane of the attack that began last, or -1, and the seconds since it began.
var row := -1
var playhead := 0.0

var _fighter: Fighter
var _commentary := Commentary.new()
var _lanes := []
var _summoned: Array[EnemyBrain] = []
## The lane and the time that scrubbing has asked for. It holds until the fight moves on.
var _scrub := {}
var _is_posed := false
var _attacks := 0
## Whether anything but scrubbing has moved the fight since the last pose.
var _has_played := true


func _init() -> void:
	director.manual_step = true
	director.debug_draw = true
	director.animation_lod = false
	director.difficulty = "normal"
	_commentary.reported.connect(reported.emit)
	Scenery.build(self)
	for node: Node in [director, dummy, camera]:
		add_child(node)


func _physics_process(_delta: float) -> void:
	if brain == null:
		return
	if not is_paused:
		_play(_tick() * speed)
	elif _scrub and not _is_posed:
		_pose()
	else:
		# No time passes, but edits and the overlays are brought up to date.
		director.step(0)


func bring_in(enemy_data: Resource, model: Node3D) -> void:
	send_out()
	_fighter = Fighter.new(enemy_data, model)
	add_child(_fighter)
	brain = _fighter.brain
	brain.attack_started.connect(_on_attack_started)
	brain.summoned.connect(_on_summoned)
	brain.death_finished.connect(restart, CONNECT_DEFERRED)
	dummy.foe = _fighter
	camera.subjects = [_fighter, dummy]
	_commentary.follow(brain)
	is_paused = false
	restart()
	camera.snap()


func send_out() -> void:
	if brain:
		_clear()
		camera.subjects = []
		remove_child(_fighter)
		_fighter.queue_free()
		brain = null
		_lanes = []
		cleared.emit()


## Takes in the enemy's attacks after an edit. A scrubbed pose is made again from them.
func follow_lanes(lanes: Array) -> void:
	_lanes = lanes
	var is_harmless := func(lane: Dictionary) -> bool: return not lane.has("damage")
	_commentary.harmless = lanes.filter(is_harmless).map(
		func(it: Dictionary) -> String: return it.id
	)
	_is_posed = false
	_has_played = true


## The fight from its start, with the same luck.
func restart() -> void:
	_scrub = {}
	if brain:
		_place(START_DISTANCE)


func step_once() -> void:
	is_paused = true
	_play(_tick())


## Starts a lane's attack, from where the two stand.
func force(lane: int) -> void:
	if _is_playable(lane):
		_scrub = {}
		brain.cancel_attack()
		if not (_lanes[lane].berserk_only and brain.go_berserk()):
			brain.start_attack(_lanes[lane].id)


## Plays a lane's attack as the timeline shows it: on a dummy that stands in its band
## for so many seconds.
func demonstrate(lane: int, seconds: float) -> void:
	if _is_playable(lane):
		_place(_lanes[lane].distance)
		force(lane)
		pilot.stand_still(seconds)
		is_paused = false


## Pauses, and shows a lane's attack as it is `time` seconds in.
func scrub(lane: int, time: float) -> void:
	_scrub = {"lane": lane, "time": time}
	_is_posed = false
	is_paused = true


## The attack is really played up to there, so the pose, the travel and the shots are the game's.
func _pose() -> void:
	_is_posed = true
	if not _is_playable(_scrub.lane):
		return
	var lane: Dictionary = _lanes[_scrub.lane]
	var is_drawn := director.debug_draw
	_commentary.is_muted = true
	director.debug_draw = false
	if row != _scrub.lane or playhead > _scrub.time or _has_played:
		_place(lane.distance)
		brain.start_attack(lane.id)
	brain.can_attack = false
	# A follow-up sets the playhead back.
	var left: float = _scrub.time - playhead
	var attacks := _attacks
	while left > 1e-6:
		_advance(minf(_tick(), left))
		left -= _tick()
	brain.can_attack = true
	director.debug_draw = is_drawn
	_commentary.is_muted = false
	pilot.stand_still(lane.record.end - playhead)
	_has_played = attacks != _attacks
	director.step(0)


func _play(seconds: float) -> void:
	_scrub = {}
	_has_played = true
	pilot.drive(seconds, brain)
	dummy.advance(seconds)
	_advance(seconds)


func _advance(seconds: float) -> void:
	playhead += seconds
	_commentary.pass_time(seconds)
	director.step(seconds)
	_commentary.watch(brain)
	_fighter.act_out()


func _place(distance: float) -> void:
	var was_muted := _commentary.is_muted
	_commentary.is_muted = true
	# An enemy takes up an edited table at a step.
	director.step(0)
	_fighter.position = Vector3(-distance / 2, 0, 0)
	_fighter.rotation = Vector3(0, PI / 2, 0)
	dummy.reset(Vector3(distance / 2, 0, 0))
	brain.seed = luck
	_clear()
	brain.reset()
	pilot.reset(luck)
	_commentary.restart()
	_commentary.is_muted = was_muted
	row = -1
	_has_played = true


func _on_attack_started(id: String) -> void:
	row = _lanes.find_custom(func(lane: Dictionary) -> bool: return lane.id == id)
	var is_follow_up: bool = EnemyAttacksInternalRoom.playhead(brain).get("is_follow_up", false)
	playhead = _lanes[row].get("skipped", 0.0) if is_follow_up and row >= 0 else 0.0
	_attacks += 1


func _on_summoned(other: EnemyBrain) -> void:
	_summoned.append(other)
	other.summoned.connect(_on_summoned)


## Takes away the enemy's shots, and whomever it has summoned.
func _clear() -> void:
	EnemyAttacksInternalRoom.clear_shots(brain)
	for other: Variant in _summoned:
		var scene: Node = other if is_instance_valid(other) and other.is_inside_tree() else null
		while scene and scene.get_parent() != self:
			scene = scene.get_parent()
		if scene:
			remove_child(scene)
			scene.queue_free()
	_summoned.clear()


func _is_playable(lane: int) -> bool:
	return brain and lane < _lanes.size() and not _lanes[lane].is_dropped


func _tick() -> float:
	return 1.0 / Engine.physics_ticks_per_second
