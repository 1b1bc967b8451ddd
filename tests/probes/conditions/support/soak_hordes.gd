extends Node
## The soak's hordes, one in 3D and one in 2D. It checks that each member is told of as dead once,
## and that none is lost or made up.

const Build := preload("../../../harness/build.gd")
const Build2D := preload("../../../harness/build_2d.gd")
const MEMBERS := 400
const PREY := 4
const HALF_WIDTH := 40.0
const STATS := {"id": "horde_rat", "collision_radius": 0.3, "detection_range": 200}
const DEEDS := ["blast", "blast", "strike", "strike", "rebuild", "pause", "move", "clear", "free"]

var hits := 0
var deaths := 0

var _random: RandomNumberGenerator
var _homes: Array
var _hordes := [null, null]
## For each horde, the ids that it has given and not told of as dead.
var _known := [{}, {}]
var _faults := []
var _flat_player := Build2D.player(Vector2.ZERO)


func _init(random: RandomNumberGenerator, homes: Array) -> void:
	_random = random
	_homes = homes
	_flat_player.remove_from_group("player")
	_flat_player.add_to_group("prey")
	add_child(_flat_player)
	add_child(Build2D.slab(-5, 5, 3))


func fill(players: Array) -> void:
	for player in players.slice(0, PREY):
		player.add_to_group("prey")
	for index in 2:
		if not _hordes[index]:
			_add_horde(index)
		for _member in MEMBERS - _hordes[index].get_count():
			var id: int = _hordes[index].spawn(_somewhere(index))
			if id < 0 or id in _known[index]:
				_faults.append("a spawn gave the id %d" % id)
			_known[index][id] = true


func upset() -> void:
	var index := _random.randi() % 2
	var horde: Node = _hordes[index]
	if not horde:
		return
	var deed: String = DEEDS[_random.randi() % DEEDS.size()]
	var is_rare := _random.randf() < 0.1
	var scale: float = [1, Build2D.TILE][index]
	match deed:
		"blast":
			horde.hit_circle(_somewhere(index) / 4, 6 * scale, _random.randf() * 150, 20 * scale)
		"strike":
			horde.hit_member(horde.find_nearest(_somewhere(index)), 100, _somewhere(index))
		"rebuild" when is_rare:
			horde.rebuild_paths()
		"pause":
			horde.time_scale = [0, 1, 1, 3][_random.randi() % 4]
		"move" when is_rare:
			horde.reparent(_homes[_random.randi() % _homes.size()])
		"clear" when is_rare:
			horde.clear()
			_known[index].clear()
		"free" when is_rare:
			_remove(index)


func remove_all() -> void:
	for index in 2:
		if _hordes[index]:
			_remove(index)


func faults() -> Array:
	_flat_player.hits.clear()
	for index in 2:
		var ids: PackedInt64Array = _hordes[index].get_member_ids() if _hordes[index] else []
		for id in ids:
			if id not in _known[index] or not _hordes[index].get_member_position(id).is_finite():
				_faults.append("the member %d is unknown or nowhere" % id)
		for id in _known[index]:
			# One that is killed has a position until it is told of. For any other this is an error.
			_hordes[index].get_member_position(id)
	return _faults.slice(0, 5)


func _add_horde(index: int) -> void:
	var horde: Node = EnemyHorde2D.new() if index else EnemyHorde.new()
	horde.set("sprite_frames" if index else "mesh", Build2D.FRAMES if index else BoxMesh.new())
	horde.enemy_data = Build.stats(STATS)
	horde.target_group = "prey"
	horde.path_range = 60
	horde.cell_size = 1
	horde.hit_landed.connect(func(_target, _hit): hits += 1)
	horde.members_died.connect(_on_members_died.bind(index))
	_hordes[index] = horde
	_homes[0].add_child(horde)


func _remove(index: int) -> void:
	_hordes[index].members_died.disconnect(_on_members_died)
	_hordes[index].queue_free()
	_hordes[index] = null
	_known[index].clear()


func _on_members_died(ids: PackedInt64Array, _positions, index: int) -> void:
	deaths += ids.size()
	for id in ids:
		if not _known[index].erase(id):
			_faults.append("the member %d died twice" % id)


func _somewhere(index: int):
	var at := Vector2(_random.randf_range(-1, 1), _random.randf_range(-1, 1)) * HALF_WIDTH
	return at * Build2D.TILE if index else Vector3(at.x, 0, at.y)
