extends "res://tests/harness/probe_2d.gd"
## A floor in 3D and one in 2D, so that one test can run on an enemy and on a guard.

const COUNTED := """extends %s
var reads := 0
var health := 100
func is_alive(): reads += 1; return true
func take_damage(amount): health -= amount
"""


func brain_variants() -> Array:
	return [{"dimensions": 3}, {"dimensions": 2}]


func before_each():
	use_table({"it": {"attacks": [{"id": "swing"}]}})
	add_floor()
	add_slab()


func is_3d() -> bool:
	return brain_variant.dimensions == 3


## An enemy or a guard, `distance` metres or tiles from the origin.
func add_fighter(distance := 0.0) -> Node:
	return add_enemy("it", Vector3(0, 0, distance)) if is_3d() else add_guard(distance)


## A player with no shape, who counts how often `is_alive()` is asked.
func add_hero(distance := 1.2) -> Node:
	var script := GDScript.new()
	script.source_code = COUNTED % ("Node3D" if is_3d() else "Node2D")
	script.reload()
	var hero: Node = script.new()
	hero.add_to_group("player")
	place(hero, distance)
	return add(hero)


func place(hero: Node, distance: float) -> void:
	hero.position = Vector3(0, 0, distance) if is_3d() else Vector2(distance, -0.5) * TILE


func add_manual_director() -> EnemyDirector:
	var director := EnemyDirector.new()
	director.manual_step = true
	return add(director)
