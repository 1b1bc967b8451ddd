extends "res://tests/harness/probe.gd"
## The base of the archetypes' probes: the demo's own enemies, with their table, stats and rigs.

const Film := preload("film.gd")
const TICK := 1.0 / 60

var ground: StaticBody3D
var player: Node


func brain_variants() -> Array:
	return BOTH_MOVERS


func before_each():
	ground = add_floor()
	player = add_target(Vector3(0, 0, 45))


## Adds the enemy `id`, facing +Z, and films it from now on.
func film(id: String, at := Vector3.ZERO) -> Film:
	var stats: Resource = load("res://data/enemies/%s.tres" % id)
	var brain := Build.enemy(at, {"collision_radius": stats.collision_radius}, {})
	brain.enemy_data = stats
	for property in brain_variant:
		brain.set(property, brain_variant[property])
	var model: Node3D = load("res://models/%s.glb" % stats.model_id).instantiate()
	brain.get_parent().add_child(model)
	add(brain.get_parent())
	return add(Film.new(brain, model))


## Puts the player `distance` ahead of the enemy on Z.
func approach(enemy: Film, distance: float) -> void:
	player.position = Vector3(enemy.body.position.x, 0, enemy.body.position.z + distance)


func until_clip(enemy: Film, clip: String, limit := 20.0) -> bool:
	return await until(func(): return enemy.clip() == clip, limit, clip)


## Checks that `clip` was shown once, from start to end, by an enemy that stood still.
func check_played_in_place(enemy: Film, clip: String) -> void:
	var length := enemy.animator.get_animation(clip).length
	check_near(enemy.seconds_of(clip), length, 2 * TICK, "the time on " + clip)
	check_near(enemy.metres_of(clip), 0.0, 0.01, "the way gone on " + clip)
