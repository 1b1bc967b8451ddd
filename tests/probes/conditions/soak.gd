extends "res://tests/harness/probe.gd"
## The whole bestiary, 200 at once, and two hordes, under seeded random interference. scripts/soak
## runs it for long.

const Above := preload("res://tests/harness/build_top_down.gd")
const Footprint := preload("support/footprint.gd")
const Member := preload("support/crowd_member.gd")
const Hordes := preload("support/soak_hordes.gd")
const TABLE := "res://data/enemy_attacks.json"
const ENEMIES := 200
const PLAYERS := 12
const HALF_WIDTH := 45.0
## How often each is done, in a second.
const RATES := {
	"_hurt": 6.0,
	"_kill": 1.0,
	"_free": 1.0,
	"_recycle": 0.5,
	"_teleport": 2.0,
	"_reparent": 1.0,
	"_pause_one": 1.0,
	"_pause_all": 0.2,
	"_move_player": 1.0,
	"_replace_player": 0.2,
	"_reload_table": 0.2,
	"_retune": 0.2,
	"_upset_hordes": 8.0,
}

var _random := RandomNumberGenerator.new()
var _members := []
var _leaving := []
var _players := []
var _homes := []
var _tables := [TABLE]
var _clips := {}
var _director: EnemyDirector
var _hordes: Hordes
var _done := {}
var _faults := []
var _is_calm := false
var _is_top_down := false


func test_a_crowd_under_random_interference():
	await _soak()


func test_a_top_down_crowd_under_random_interference():
	_is_top_down = true
	await _soak()


func _soak() -> void:
	var length := int(_setting("SOAK_SECONDS", 30))
	time_limit = length + 150
	_random.seed = _setting("SOAK_SEED", 1)
	_build_level()
	await _interfere(length / 3)
	await _check_that_all_can_still_attack()
	var before := await _footprint_when_empty()
	await _interfere(length - length / 3)
	await _check_that_all_can_still_attack()
	var after := await _footprint_when_empty()

	print(
		"Done: %s\nWith no enemy left, after a third: %s\nAt the end: %s" % [_done, before, after]
	)
	check_eq(_faults.slice(0, 5), [], "the first faults")
	check_eq(RATES.keys().filter(func(deed): return deed not in _done), [], "what was never done")
	check(_hordes.hits > length and _hordes.deaths > length, "the hordes have fought")
	check(_done.attacks > 5 * length and _done.hits > length, "they have fought")
	check_eq(Footprint.leaks(before, after), [], "what has grown")


func _setting(variable: String, usual: int) -> int:
	return int(OS.get_environment(variable)) if OS.has_environment(variable) else usual


func _build_level() -> void:
	EnemyAttackRegistry.load_table(TABLE)
	var other: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(TABLE))
	for entry in other.enemies.values():
		entry.attacks.reverse()
		entry.model_scale = 1.2
		entry.attacks[0].animation_speed = 1.5
	_tables.append(write_file("other.json", other))
	_director = EnemyDirector.new()
	_director.seed = _random.randi() + 1
	_director.hit_landed.connect(_on_hit.unbind(3))
	add(_director)
	add_floor(2 * HALF_WIDTH + 10)
	for turn in 3:
		_homes.append(add(Node2D.new() if _is_top_down else Node3D.new()))
		_homes.back().position = _own(Vector3(turn, 0, 0))
		_homes.back().rotation = turn if _is_top_down else Vector3.UP * turn
	for wall in 8:
		var centre := Vector3(10 * wall - 35, 1.5, 15 if wall % 2 else -15)
		add_wall(centre, Vector3(0.2, 3, 8))
		add(Above.wall(Vector2(centre.x, centre.z), Vector2(0.2, 8)))
	for _player in PLAYERS:
		_players.append(_add_player(_somewhere()))
	_hordes = add(Hordes.new(_random, _homes))


func _interfere(length: int) -> void:
	_is_calm = false
	for _second in length:
		for _tick in 60:
			while _members.size() < ENEMIES:
				_spawn()
			_hordes.fill(_players)
			for deed in RATES:
				if _random.randf() < RATES[deed] / 60:
					_do(deed)
			await ticks(1)
			get_tree().paused = get_tree().paused and _random.randf() > 0.1
		_inspect()


func _inspect() -> void:
	_faults.append_array(_hordes.faults())
	for member in _members + _leaving:
		_faults.append_array(member.faults() if _faults.size() < 5 else [])
	for member in _leaving:
		_count("attacks", member.audit.attacks)
	_leaving.clear()
	for member in _members.filter(func(it): return it.is_buried):
		_remove(member, "queue_free")
	for player in _players:
		player.hits.clear()
		player.statuses.clear()


## Random hurts could hide an enemy that has stopped, so each ends alone with a player.
func _check_that_all_can_still_attack() -> void:
	_is_calm = true
	get_tree().paused = false
	_director.max_attackers = 0
	_hordes.remove_all()
	var waiting := {}
	var ahead = _own(Vector3(0, 0, 3))
	for index in _members.size():
		var member: Member = _members[index]
		member.body.process_mode = Node.PROCESS_MODE_INHERIT
		member.brain.time_scale = 1
		member.body.global_position = _own(Vector3(index % 15 * 30, 0, 200 + index / 15 * 30))
		member.brain.target = _add_player(member.body.global_position + ahead)
		member.brain.target.remove_from_group("player")
		waiting[member] = member.audit.attacks
	var plain := add_wall(Vector3(0, -0.5, 0), Vector3(1400, 1, 1400))
	for _second in 40:
		await seconds(1 if waiting else 0)
		for member in waiting.keys():
			# A leap that was aimed before the move takes it a long way off.
			if (
				member.body.global_position.distance_to(member.brain.target.position)
				> 5 * ahead.length()
			):
				member.brain.target.position = member.body.global_position + ahead
			if member.audit.attacks > waiting[member] or member.audit.state == EnemyBrain.DEAD:
				waiting.erase(member)
				member.brain.target.free()
				_remove(member, "queue_free")
	check_eq(waiting.keys().map(func(member): return member.describe()), [], "who never attacked")
	plain.queue_free()


func _footprint_when_empty() -> Dictionary:
	get_tree().paused = false
	for member in _members.duplicate():
		_remove(member, "queue_free")
	await seconds(3)
	_inspect()
	return Footprint.measure()


func _spawn() -> void:
	var id: String = _any(EnemyAttackRegistry.get_enemy_ids())
	var stats: EnemyBrainStats = load("res://data/enemies/%s.tres" % id)
	var fields := {"collision_radius": stats.collision_radius}
	var brain: Node
	if _is_top_down:
		brain = Above.enemy(Vector2.ZERO, fields, _clips_of(stats.model_id))
	else:
		brain = Build.enemy(Vector3.ZERO, fields, _clips_of(stats.model_id))
	brain.enemy_data = stats
	brain.seed = 0
	brain.set("rotates_art" if _is_top_down else "use_move_and_slide", _random.randf() < 0.05)
	var member := Member.new(brain)
	if _random.randf() < 0.2 and not _is_top_down:
		member.body.add_child(ArcHitArea.new())
	_any(_homes).add_child(member.body)
	member.body.global_position = _somewhere()
	_members.append(member)
	_count("spawns")


func _clips_of(model_id: String) -> Dictionary:
	if model_id not in _clips:
		var model: Node = load("res://models/%s.glb" % model_id).instantiate()
		var player: AnimationPlayer = model.get_node("AnimationPlayer")
		_clips[model_id] = {}
		for clip in player.get_animation_list():
			_clips[model_id][clip] = player.get_animation(clip).length
		model.free()
	return _clips[model_id]


## Some of the interference comes in the middle of a step.
func _on_hit() -> void:
	_count("hits")
	if not _is_calm and _random.randf() < 0.1:
		_do(_any(["_hurt", "_kill", "_free", "_recycle", "_teleport", "_reparent"]))
		_do("_upset_hordes")


func _do(deed: String) -> void:
	if _members:
		_count(deed)
		call(deed, _any(_members))


func _hurt(member: Member) -> void:
	member.brain.take_hit(_random.randi_range(1, 30), _somewhere() / 5)


func _kill(member: Member) -> void:
	member.brain.kill()


func _free(member: Member) -> void:
	_remove(member, _any(["free", "queue_free"]))


func _recycle(member: Member) -> void:
	_restore_scale(member)
	member.body.get_parent().remove_child(member.body)
	member.brain.reset()
	member.is_buried = false
	_any(_homes).add_child(member.body)
	member.body.global_position = _somewhere()


func _teleport(member: Member) -> void:
	member.body.global_position = _somewhere() + _own(Vector3.UP * _random.randf_range(0, 3))


func _reparent(member: Member) -> void:
	_restore_scale(member)
	member.body.reparent(_any(_homes))


## Under a turned parent, Godot's move_and_slide() makes a body's scale creep. Each size that is
## then measured adds to a cache of up to 4,096 shapes, which would hide a leak.
func _restore_scale(member: Member) -> void:
	member.body.scale = member.body.scale.round()


func _pause_one(member: Member) -> void:
	var how: Array = _any(
		[
			[member.body, "process_mode", PROCESS_MODE_DISABLED, 0],
			[member.brain, "time_scale", 0, 1]
		]
	)
	how[0].set(how[1], how[2])
	get_tree().create_timer(_random.randf_range(0, 2)).timeout.connect(
		how[0].set.bind(how[1], how[3])
	)


func _pause_all(_member: Member) -> void:
	get_tree().paused = true


func _move_player(_member: Member) -> void:
	var player: Node = _any(_players)
	player.position = _somewhere()
	player.is_alive = _random.randf() < 0.9
	player.invincible = _random.randf() < 0.2


func _replace_player(_member: Member) -> void:
	_players.pop_front().free()
	_players.append(_add_player(_somewhere()))


func _reload_table(_member: Member) -> void:
	check(EnemyAttackRegistry.load_table(_any(_tables)), "the table loads")


func _retune(_member: Member) -> void:
	_director.difficulty = _any(["normal", "hard", "super-hard"])
	_director.max_attackers = _any([0, 0, 3])
	_director.sleep_distance = _any([0, 20])


func _upset_hordes(_member: Member) -> void:
	_hordes.upset()


func _remove(member: Member, how: String) -> void:
	_members.erase(member)
	_leaving.append(member)
	member.body.call(how)


func _count(what: String, times := 1) -> void:
	_done[what] = _done.get(what, 0) + times


func _any(choices):
	return choices[_random.randi() % choices.size()]


func _somewhere():
	return _own(Vector3(_random.randf_range(-1, 1), 0, _random.randf_range(-1, 1)) * HALF_WIDTH)


## `metres` as this crowd's nodes take them.
func _own(metres: Vector3):
	return Vector2(metres.x, metres.z) * Above.METRE if _is_top_down else metres


func _add_player(at) -> Node:
	return add(Above.player(at / Above.METRE)) if _is_top_down else add_target(at)
