extends "res://tests/harness/probe.gd"
## The base of the probes of top-down enemies. Places are in metres, with y pointing down.

const Above := preload("build_top_down.gd")
const METRE := Above.METRE

## The parent of the characters.
var home: Node2D


func before_each():
	home = add(Node2D.new())


## An enemy that faces down. Returns its brain, whose parent is the body.
func add_foe(
	at := Vector2.ZERO, entry := {}, properties := {}, clips := CLIPS
) -> EnemyBrainTopDown:
	use_table({"foe": entry})
	var brain := Above.enemy(at, {"id": "foe", "detection_range": 40}, clips)
	for property in properties:
		brain.set(property, properties[property])
	home.add_child(brain.get_parent())
	return brain


func add_player(at: Vector2) -> Above.Player:
	var player := Above.player(at)
	home.add_child(player)
	return player


func place_of(brain: Node) -> Vector2:
	return brain.get_parent().global_position / METRE
