extends Node3D
## The enemies that fight beside the one that is being tuned.

signal reported(line: String, color: Color)

const Commentary := preload("commentary.gd")
const Fighter := preload("fighter.gd")
const Library := preload("../library.gd")
const Stage := preload("stage.gd")
const MOST := 11
## The angle between two of them, as the dummy sees it.
const SPACING := TAU / (MOST + 1)

## The stats of each.
var members: Array[Dictionary] = []

var _fighters: Array[Fighter] = []
var _commentaries: Array[Commentary] = []


func _init() -> void:
	name = "Company"


## Puts them round the dummy at `centre`, to either side of the first enemy's `post`.
func line_up(library: Library, stage: Stage, centre: Vector3, post: Vector3, luck: int) -> void:
	clear()
	for place in members.size():
		var stats := members[place]
		var fighter := Fighter.new(library.enemy_data(stats), library.model(stats), place + 1)
		var angle := SPACING * (1 + (place >> 1)) * (1 if place % 2 else -1)
		var away := (post - centre).rotated(Vector3.UP, angle)
		fighter.position = stage.on_floor(centre + away)
		fighter.rotation.y = atan2(-away.x, -away.z)
		fighter.brain.seed = luck + place + 1
		add_child(fighter)
		_fighters.append(fighter)
		var commentary := Commentary.new()
		commentary.speaker = "%s %d: " % [stats.id, place + 2]
		commentary.reported.connect(reported.emit)
		commentary.follow(fighter.brain)
		_commentaries.append(commentary)


## Takes them off the floor, with their shots and whomever they have summoned.
func clear() -> void:
	for commentary in _commentaries:
		commentary.is_muted = true
	for fighter in _fighters:
		EnemyAttacksInternalRoom.clear_shots(fighter.brain)
	for child in get_children():
		remove_child(child)
		child.queue_free()
	_fighters.clear()
	_commentaries.clear()


## Gives edited stats to those of that id.
func follow_stats(library: Library, stats: Dictionary) -> void:
	for place in members.size():
		if members[place].id == stats.id:
			members[place] = stats
			if place < _fighters.size():
				_fighters[place].take_data(library.enemy_data(stats))


func capture() -> Array:
	return _commentaries.map(func(it: Commentary) -> Array: return it.capture())


func resume(moment: Array) -> void:
	for place in _fighters.size():
		_commentaries[place].resume(moment[place])
		_fighters[place].act_out()


func pass_time(seconds: float) -> void:
	for place in _fighters.size():
		_commentaries[place].pass_time(seconds)
		_fighters[place].act_out()


## Whichever of the living is nearest to `point`, if one is nearer than `first`.
func nearest(point: Vector3, first: Fighter) -> Fighter:
	var chosen := first
	for fighter in _fighters:
		var is_nearer := point.distance_to(fighter.position) < point.distance_to(chosen.position)
		if is_nearer and fighter.brain.get_state() != EnemyBrain.DEAD:
			chosen = fighter
	return chosen


func fighters() -> Array[Fighter]:
	return _fighters
