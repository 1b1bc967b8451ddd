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
var _standing := 0

@onready var _lull: Timer = $Lull


func _ready() -> void:
	_lull.timeout.connect(func() -> void: _send((_index + 1) % _waves.size()))


## Drops the current fight for `waves`, each of which is a list of enemy ids.
func start(waves: Array) -> void:
	_lull.stop()
	for enemy in get_tree().get_nodes_in_group("enemies"):
		remove_child(enemy)
		enemy.queue_free()
	_waves = waves
	_send(0)


func _send(index: int) -> void:
	_index = index
	var ids: Array = _waves[index]
	var gates := arena.gates_clear_of(player.global_position)
	_standing = ids.size()
	wave_started.emit(index + 1, _waves.size(), ids)
	for at in ids.size():
		var enemy: Enemy = ENEMY.instantiate()
		enemy.stats = load("res://data/enemies/%s.tres" % ids[at])
		enemy.position = gates[at % gates.size()]
		add_child(enemy)
		enemy.brain.died.connect(_on_enemy_died)
		enemy_added.emit(enemy)


func _on_enemy_died() -> void:
	_standing -= 1
	if _standing == 0:
		_lull.start()
		wave_cleared.emit(_index == _waves.size() - 1)
