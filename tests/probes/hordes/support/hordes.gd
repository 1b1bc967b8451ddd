extends "res://tests/harness/probe_2d.gd"
## The base of the hordes' probes.

const STATS := {"id": "rat", "collision_radius": 0.3, "detection_range": 500}
const BITE := {"id": "bite", "damage_mult": 2}
const SPIT := {"id": "spit", "kind": "projectile", "hit_reach": 8, "status": {"name": "poison"}}


func use_rat(attacks := [BITE], entry := {}) -> void:
	use_table({"rat": entry.merged({"archetype": "swarmer", "attacks": attacks})})


func add_horde(properties := {}, horde: Node = EnemyHorde.new()) -> Node:
	var all := properties.merged({"enemy_data": Build.stats(STATS), "seed": 1, "path_range": 30})
	for property in all:
		horde.set(property, all[property])
	return add(horde)


## The walls of a maze of `rooms` by `rooms` squares of side 1, each as its two ends.
func maze(maze_seed: int, rooms: int) -> Array:
	var random := RandomNumberGenerator.new()
	random.seed = maze_seed
	var walls := [[Vector2.ZERO, Vector2(rooms, 0)], [Vector2.ZERO, Vector2(0, rooms)]]
	for y in rooms:
		for x in rooms:
			var opens_right := y == rooms - 1 or (x < rooms - 1 and random.randf() < 0.5)
			if not opens_right or x == rooms - 1:
				walls.append([Vector2(x + 1, y), Vector2(x + 1, y + 1)])
			if opens_right:
				walls.append([Vector2(x, y + 1), Vector2(x + 1, y + 1)])
	return walls


## The twelve or sixteen floats that the renderer has for an instance.
func instance(horde: Node, index := 0) -> PackedFloat32Array:
	var floats := 16 if horde is EnemyHorde else 12
	return horde.get_node("Members").multimesh.buffer.slice(index * floats, (index + 1) * floats)
