@icon("../icons/enemy_director.svg")
class_name EnemyDirectorSyncManager
extends "rollback_director.gd"
## An [EnemyDirector] that the SyncManager of Godot Rollback Netcode steps and rolls back.
##
## Give it a [member EnemyDirector.seed], the same on every peer.


func _init() -> void:
	super()
	add_to_group("network_sync")


## Peers compare all but the keys that begin with an underscore.
func _save_state() -> Dictionary:
	return {"hash": get_state_hash(), "_fight": _record()}


func _load_state(state: Dictionary) -> void:
	_restore(state["_fight"])


func _network_postprocess(_input: Dictionary) -> void:
	var is_replay: bool = get_node("/root/SyncManager").call("is_in_rollback")
	_simulate(1.0 / Engine.physics_ticks_per_second, is_replay)
