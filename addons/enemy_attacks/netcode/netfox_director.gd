@icon("../icons/enemy_director.svg")
class_name EnemyDirectorNetfox
extends "rollback_director.gd"
## An [EnemyDirector] that netfox steps and rolls back.
##
## Put it below the players in the tree. Give it a RollbackSynchronizer whose root it is, with the
## state property [code]:rollback_state[/code].

## The whole fight, for the RollbackSynchronizer.
var rollback_state: PackedByteArray:
	get:
		return _record()
	set(bytes):
		_restore(bytes)


func _init() -> void:
	super()
	hit_landed.connect(_on_hit_landed)


func _get_rollback_state_properties() -> Array:
	return ["rollback_state"]


func _rollback_tick(delta: float, _tick: int, is_fresh: bool) -> void:
	_simulate(delta, not is_fresh)


## netfox records a player's changes only if told of them, where it has no input of theirs.
func _on_hit_landed(_brain: Node, target: Node, _hit: Dictionary) -> void:
	var rollback := get_node_or_null("/root/NetworkRollback")
	if rollback and is_instance_valid(target):
		rollback.call("mutate", target)
