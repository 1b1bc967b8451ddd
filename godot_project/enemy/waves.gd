extends Node3D
## Sends in the waves of a fight, one after another. The enemies are its children.

signal enemy_added(enemy: Enemy)
signal wave_started(number: int, count: int, ids: Array)
signal wave_cleared(was_last: bool)

const Arena := preload("res://arena/arena.gd")
const Enemy := preload("enemy.gd")
const ENEMY := preload("enemy.tscn")

@export var arena: Arena
@export var player: Node3D

var _waves: Array
var _index := 0
## The places in this wave of those that have died.
var _fallen := []

@onready var _lull: Timer = $Lull


func _ready() -> void:
	_lull.timeout.connect(func() -> void: _send((_index + 1) % _waves.size()))


## Drops the current fight for `waves`, each of which is a list of enemy ids.
func start(waves: Array) -> void:
	resume({"waves": waves, "index": 0, "fallen": []})


## Which enemies there are. The director's save has what they are doing.
func capture() -> Dictionary:
	return {"waves": _waves, "index": _index, "fallen": _fallen.duplicate()}


func resume(saved: Dictionary) -> void:
	_lull.stop()
	for enemy in get_tree().get_nodes_in_group("enemies"):
		remove_child(enemy)
		enemy.queue_free()
	_waves = saved.waves
	_send(saved.index, saved.fallen)


func _send(index: int, fallen := []) -> void:
	_index = index
	_fallen = fallen.duplicate()
	var ids: Array = _waves[index]
	var gates := arena.gates_clear_of(player.global_position)
	wave_started.emit(index + 1, _waves.size(), ids)
	if _fallen.size() == ids.size():
		_lull.start()
	for at in ids.size():
		if at in fallen:
			continue
		var enemy: Enemy = ENEMY.instantiate()
		# A save knows an enemy by this.
		(enemy.get_node("EnemyBrain") as EnemyBrain).state_id = "wave %d enemy %d" % [index, at]
		enemy.stats = load("res://data/enemies/%s.tres" % ids[at])
		enemy.position = gates[at % gates.size()]
		add_child(enemy)
		enemy.brain.died.connect(_on_enemy_died.bind(at))
		enemy_added.emit(enemy)


func _on_enemy_died(at: int) -> void:
	_fallen.append(at)
	if _fallen.size() == _waves[_index].size():
		_lull.start()
		wave_cleared.emit(_index == _waves.size() - 1)
