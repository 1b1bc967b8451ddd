extends "res://tests/harness/probe.gd"
## The base of the probes of saving.

const Skirmish := preload("skirmish.gd")
const ALL_MOVES := ["fencer", "imp", "king", "mage", "seer"]


func before_each():
	Skirmish.use_moves(scratch_folder)


## A level in a world of its own, whose physics is ready.
func open(ids: Array, order := range(ids.size()), properties := {}, script = null) -> Skirmish:
	var level := Skirmish.new(ids, order, properties, script)
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	viewport.add_child(level)
	add_child(viewport)
	await ticks(2)
	return level


func run_until(level: Skirmish, condition: Callable) -> void:
	while not condition.call() and level.tick < 3000:
		level.step()
	check(condition.call(), "what was waited for")


func pose_of(brain: EnemyBrain) -> Array:
	var model := brain.get_node("../Model")
	return [model.get_node("AnimationPlayer").assigned_animation, model.get_node("Pose").position.x]
