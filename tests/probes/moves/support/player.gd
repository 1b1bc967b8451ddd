extends "res://tests/harness/target.gd"
## A player who can also answer a hit, and be held.

var collision_height := 1.8
var answer = "hit"
## What `answer_hit()` and `set_held()` were given.
var questions := []
var holders := []


func answer_hit(hit: Dictionary):
	questions.append(hit)
	return answer


func set_held(holder: Node3D) -> void:
	holders.append(holder)
