extends "res://tests/harness/probe.gd"
## A floor, a target and one enemy, "foe", which stands at the origin and faces +Z.

const TICK := 1.0 / 60

var brain: EnemyBrain
var body: CharacterBody3D
var target: CharacterBody3D
var events: Recorder


## `entry` is laid over the enemy's entry in the table, which has one plain swing.
func duel(distance := 1.5, entry := {}, stats := {}, clips := CLIPS):
	use_table({"foe": entry.merged({"attacks": [{"id": "swing"}]})})
	add_floor()
	target = add_target(Vector3(0, 0, distance))
	brain = add_enemy("foe", Vector3.ZERO, stats, clips)
	body = brain.get_parent()
	events = record(brain)


func until_state(state: int, limit := 10.0) -> bool:
	return await until(func(): return brain.get_state() == state, limit, "the state %d" % state)


func seconds_between(first: String, second: String) -> float:
	return (events.tick(second) - events.tick(first)) * TICK


## The metres that the body moves in the next `duration` seconds, from start to end.
func metres_in(duration: float) -> float:
	var from := body.global_position
	await seconds(duration)
	return from.distance_to(body.global_position)


func animation_player() -> AnimationPlayer:
	return body.get_node("Model/AnimationPlayer")


func shown_clip() -> String:
	return animation_player().assigned_animation


## How much of its clip the rig shows, from 0 to 1.
func shown_share() -> float:
	return body.get_node("Model/Pose").position.x
