extends Node3D
## One enemy, its company and the dummy, on the room's own clock. Each has a plain [EnemyBrain].

signal reported(line: String, color: Color)
signal cleared

const Camera := preload("camera.gd")
const Commentary := preload("commentary.gd")
const Company := preload("company.gd")
const Dummy := preload("dummy.gd")
const Fighter := preload("fighter.gd")
const Library := preload("../library.gd")
const Look := preload("../ui/look.gd")
const Markers := preload("markers.gd")
const Past := preload("past.gd")
const Pilot := preload("pilot.gd")
const Recital := preload("recital.gd")
const Replayer := preload("replayer.gd")
const SpriteModel := preload("sprite_model.gd")
const Stage := preload("stage.gd")
const START_DISTANCE := 7.0

var director := EnemyDirector.new()
var dummy := Dummy.new()
var pilot := Pilot.new(dummy)
var camera := Camera.new()
var stage := Stage.new()
var company := Company.new()
var past := Past.new()
var replayer := Replayer.new(director, dummy, stage)
var library: Library
var brain: EnemyBrain
var speed := 1.0
var luck := 1
var is_paused := false
## The lane of the attack that began last, or -1, and the seconds since it began.
var row := -1
var playhead := 0.0

var _fighter: Fighter
var _commentary := Commentary.new()
var _recital := Recital.new()
var _markers := Markers.new()
var _stats := {}
## The sheet's `boss`, which is empty for any other enemy, and the parts that its model has.
var _boss := {}
var _parts := []
## The model that a phase has put in place of its own, or "".
var _form := ""
## Where the enemy was last put.
var _post := Vector3.ZERO
var _lanes := []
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
	company.reported.connect(reported.emit)
	replayer.reported.connect(reported.emit)
	dummy.stage = stage
	for node in _fixtures():
		add_child(node)


func _ready() -> void:
	EnemyAttacksInternalRoom.adapt_summons(director, _fighter_for)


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


func bring_in(stats: Dictionary, boss: Dictionary) -> void:
	send_out()
	_stats = stats
	_boss = boss
	_form = ""
	_parts = _parts_in_table()
	_fighter = Fighter.new(library.enemy_data(stats), library.model(stats))
	add_child(_fighter)
	_add_parts()
	brain = _fighter.brain
	brain.form_changed.connect(_change_form)
	brain.attack_started.connect(_on_attack_started)
	brain.death_finished.connect(restart, CONNECT_DEFERRED)
	dummy.part = ""
	_commentary.follow(brain)
	is_paused = false
	restart()
	camera.snap()


func send_out() -> void:
	if brain:
		_recital.end()
		replayer.end()
		# Or the next enemy's log would tell of it.
		_commentary.is_muted = true
		brain.cancel_attack()
		_clear()
		_commentary.is_muted = false
		company.members.clear()
		camera.subjects = []
		remove_child(_fighter)
		_fighter.queue_free()
		_fighter = null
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


## Takes in its stats after an edit, and a boss's models and places.
func follow_boss(stats: Dictionary, boss: Dictionary) -> void:
	var has_moved: bool = boss.get("spawn_pos") != _boss.get("spawn_pos")
	_boss = boss
	if dummy.part not in boss.get("parts", []):
		dummy.part = ""
	var is_changed := brain and stats != _stats
	_stats = stats
	if is_changed:
		_fighter.take_data(library.enemy_data(stats))
		company.follow_stats(library, stats)
	if brain and boss and (is_changed or _parts != _parts_in_table()):
		_parts = _parts_in_table()
		_wear(_form)
	if has_moved:
		restart()
	_show_places()


## Has the fight start over in an arena scene, or for null on the plain floor.
func set_scene(scene: Node3D) -> void:
	stage.set_scene(scene)
	if brain:
		brain.refresh()
		restart()


## Of every enemy in the fight.
func ids() -> PackedStringArray:
	var all := PackedStringArray(company.members.map(func(it: Dictionary) -> String: return it.id))
	for scene in _summoned():
		for other: EnemyBrain in scene.find_children("", "EnemyBrain", true, false):
			if other.enemy_data:
				all.append(str(other.enemy_data.get("id")))
	return all


func has_stand_in() -> bool:
	return brain and _fighter.has_stand_in()


## What the boss's anchors are measured from.
func anchor_origin() -> Vector3:
	return _post if _boss.get("anchors_follow_it") else Vector3.ZERO


## Puts the boss in one of its phases, with the health at which that begins.
func force_phase(phase: Dictionary) -> void:
	if brain.get_state() == EnemyBrain.DEAD or replayer.is_on():
		restart()
	_recital.end()
	is_paused = false
	brain.set_boss_phase(phase.id)
	if phase.during.is_empty():
		brain.set_health(maxi(floori(brain.get_max_health() * phase.get("hp_frac", 1.0)), 1))


## Has the enemy stand at its start and play these clips, in the form that it has.
func recite(clips: Array) -> void:
	_place(START_DISTANCE, _form)
	_recital.begin(brain, clips)
	is_paused = false


## The fight from its start, with the same luck.
func restart() -> void:
	_scrub = {}
	if brain:
		_place(START_DISTANCE)
		company.line_up(library, stage, dummy.position, _post, luck)
		camera.subjects.append_array(company.fighters())


func step_once() -> void:
	is_paused = true
	_play(_tick())


## Pauses, and puts the fight back to so many seconds before the farthest that it has been played.
func rewind(seconds: float) -> void:
	var moment := past.go_back(seconds)
	if moment.is_empty():
		return
	is_paused = true
	_scrub = {}
	_recital.end()
	if moment.form != _form:
		_wear(moment.form)
	dummy.resume(moment.dummy)
	director.load_state(moment.fight)
	pilot.resume(moment.pilot)
	_commentary.resume(moment.commentary)
	company.resume(moment.company)
	replayer.tick = moment.replay_tick
	_fighter.act_out()
	row = moment.row if moment.row < _lanes.size() else -1
	playhead = moment.playhead
	_has_played = true


## Starts a lane's attack, from where the two stand.
func force(lane: int) -> void:
	if _is_playable(lane):
		_scrub = {}
		_recital.end()
		if replayer.is_on():
			restart()
		brain.cancel_attack()
		if not (_lanes[lane].berserk_only and brain.go_berserk()):
			brain.start_attack(_lanes[lane].id)


## Plays a lane's attack as the timeline shows it: on a dummy that stands in its band
## for so many seconds.
func demonstrate(lane: int, seconds: float) -> void:
	if _is_playable(lane):
		_place(_lanes[lane].distance, _form)
		force(lane)
		pilot.stand_still(seconds)
		is_paused = false


## Plays a trap or a way out. `others` are the stats of its enemies after the first.
func play_replay(replay: EnemyAttacksInternalReplay, others: Array[Dictionary]) -> void:
	_scrub = {}
	_place(START_DISTANCE)
	cleared.emit()
	if others:
		company.members = others
		company.line_up(library, stage, dummy.position, _post, luck)
		camera.subjects.append_array(company.fighters())
	var fighters: Array[Fighter] = [_fighter]
	replayer.begin(replay, fighters + company.fighters())
	while replayer.is_before_its_lead_in():
		_play(Replayer.TICK)
	camera.snap()
	is_paused = false


## Pauses, and shows a lane's attack as it is `time` seconds in.
func scrub(lane: int, time: float) -> void:
	_scrub = {"lane": lane, "time": time}
	_is_posed = false
	is_paused = true


## The attack is really played up to there, so the pose, the travel and the shots are the game's.
func _pose() -> void:
	_is_posed = true
	past.clear()
	if not _is_playable(_scrub.lane):
		return
	var lane: Dictionary = _lanes[_scrub.lane]
	var is_drawn := director.debug_draw
	_commentary.is_muted = true
	director.debug_draw = false
	if row != _scrub.lane or playhead > _scrub.time or _has_played:
		_place(lane.distance, _form)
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
	if replayer.is_on():
		_replay(seconds)
		return
	_recital.advance(seconds)
	if _recital.is_playing():
		pilot.stand_still(2 * seconds)
	dummy.foe = company.nearest(dummy.position, _fighter)
	pilot.drive(seconds, dummy.foe.brain)
	dummy.advance(seconds)
	_advance(seconds)
	past.pass_time(seconds, _capture)


## It pauses at the end, and to go on from there starts the fight over.
func _replay(seconds: float) -> void:
	if replayer.is_over():
		restart()
		return
	for _due in replayer.ticks_due(seconds):
		replayer.play_tick(_advance)
		past.pass_time(Replayer.TICK, _capture)
	is_paused = is_paused or replayer.is_over()


func _capture() -> Dictionary:
	return {
		"fight": director.save_state(),
		"form": _form,
		"dummy": dummy.capture(),
		"pilot": pilot.capture(),
		"commentary": _commentary.capture(),
		"company": company.capture(),
		"replay_tick": replayer.tick,
		"row": row,
		"playhead": playhead,
	}


func _advance(seconds: float) -> void:
	playhead += seconds
	_commentary.pass_time(seconds)
	company.pass_time(seconds)
	director.step(seconds)
	var routine := EnemyAttacksInternalRoom.routine(brain)
	if routine:
		row = _lanes.find_custom(func(lane: Dictionary) -> bool: return lane.id == routine.id)
		playhead = routine.time
	_commentary.watch(brain)
	_fighter.act_out()


## Starts over, in the phase that has the model `form` if there is one.
func _place(distance: float, form := "") -> void:
	_recital.end()
	replayer.end()
	var was_muted := _commentary.is_muted
	_commentary.is_muted = true
	# An enemy takes up an edited table at a step.
	director.step(0)
	var way := Vector3.RIGHT
	_post = Vector3(-distance / 2, 0, 0)
	if _boss.has("spawn_pos"):
		_post = _vector(_boss.spawn_pos)
		var inward := -_post * Vector3(1, 0, 1)
		way = inward.normalized() if inward.length() > 1 else way
	elif _boss:
		_post = stage.on_floor(way * minf(START_DISTANCE - distance, 0))
	_fighter.position = _post
	_fighter.rotation = Vector3(0, atan2(way.x, way.z), 0)
	dummy.reset(stage.on_floor(_post + way * distance))
	brain.seed = luck
	_clear()
	brain.reset()
	_resume_form(form)
	_show_places()
	pilot.reset(luck)
	_commentary.restart()
	_commentary.is_muted = was_muted
	row = -1
	playhead = 0.0
	_has_played = true


## After a reset, which goes back to the first phase.
func _resume_form(form: String) -> void:
	var phases: Array = _boss.get("phases", [])
	var has_it := func(phase: Dictionary) -> bool: return phase.get("model_id") == form
	var place := phases.find_custom(has_it)
	if place > 0:
		brain.set_boss_phase(phases[place].id)
		brain.cancel_attack()
	else:
		_change_form(phases[0].get("model_id", "") if phases else "")


func _change_form(model_id: String) -> void:
	if model_id != _form and (_form or model_id != _stats.model_id):
		_wear(model_id)


func _wear(model_id: String) -> void:
	_form = model_id
	_fighter.wear(library.models.instantiate(model_id) if model_id else library.model(_stats))
	_add_parts()


func _parts_in_table() -> Array:
	return EnemyAttackRegistry.get_boss(_stats.id).get("parts", [])


func _add_parts() -> void:
	if _parts:
		_fighter.add_parts(_stats.id)


func _show_places() -> void:
	_markers.clear()
	if _boss.has("spawn_pos"):
		_markers.add("spawn_pos", _vector(_boss.spawn_pos), Look.GOOD)
	for anchor: Dictionary in _boss.get("anchors", []):
		_markers.add(anchor.name, anchor_origin() + _vector(anchor.pos), Look.ACCENT)


static func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func _on_attack_started(id: String) -> void:
	row = _lanes.find_custom(func(lane: Dictionary) -> bool: return lane.id == id)
	var is_follow_up: bool = EnemyAttacksInternalRoom.playhead(brain).get("is_follow_up", false)
	playhead = _lanes[row].get("skipped", 0.0) if is_follow_up and row >= 0 else 0.0
	_attacks += 1


## What fights in place of a summoned scene: itself, unless it is a top-down enemy.
func _fighter_for(scene: Node) -> Node:
	var own := SpriteModel.brain_of(scene)
	var fighter := scene
	if own:
		var data: Resource = own.enemy_data if own.enemy_data else EnemyBrainStats.new()
		fighter = Fighter.new(data, SpriteModel.new(scene))
	# Neither the room's floor nor a replay's is on a layer that a game's scene looks at.
	for other: EnemyBrain in fighter.find_children("", "EnemyBrain", true, false):
		other.world_mask = brain.world_mask
		if other.get_parent() is CharacterBody3D:
			other.get_parent().collision_mask = brain.world_mask
	return fighter


## The scenes that the enemy has called up, which stand beside it.
func _summoned() -> Array[Node]:
	var own := _fixtures() + [_fighter]
	return get_children().filter(func(child: Node) -> bool: return child not in own)


func _fixtures() -> Array[Node]:
	return [stage, director, dummy, camera, _markers, company, replayer]


## Takes away the enemy's shots, its company, and whomever it has summoned.
func _clear() -> void:
	company.clear()
	dummy.foe = _fighter
	camera.subjects = [_fighter, dummy]
	EnemyAttacksInternalRoom.clear_shots(brain)
	for scene in _summoned():
		remove_child(scene)
		scene.queue_free()
	past.clear()


func _is_playable(lane: int) -> bool:
	return brain and lane < _lanes.size() and not _lanes[lane].is_dropped


func _tick() -> float:
	return 1.0 / Engine.physics_ticks_per_second
