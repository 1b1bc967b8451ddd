extends "res://tests/harness/probe.gd"
## The generated rigs, as Godot imports them, against the table that they were timed to.

const STEP := 1.0 / 60

var table: Dictionary = load("res://data/enemy_attacks.json").data


func test_each_blow_is_fastest_inside_its_window():
	for id in table.enemies:
		var model := add_model(id)
		for attack in table.enemies[id].attacks:
			# A leap lands as its window closes, and a charge has no fractions.
			if attack.kind == "leap" or "windup_frac" not in attack:
				continue
			var fastest := fastest_fraction(model, attack.clip)
			check_between(fastest, attack.windup_frac, attack.damage_end_frac, id + " " + attack.id)


func test_each_windup_is_far_from_the_end_of_its_blow():
	for id in table.enemies:
		var model := add_model(id)
		for attack in table.enemies[id].attacks:
			if "windup_frac" not in attack:
				continue
			var drawn := pose(model, attack.clip, attack.windup_frac)
			var middle := lerpf(attack.windup_frac, attack.damage_end_frac, 0.5)
			var moved := distance(drawn, pose(model, attack.clip, middle))
			check(moved > 0.3, "%s %s moves only %s m" % [id, attack.id, moved])


func add_model(id: String) -> Node:
	var stats = load("res://data/enemies/%s.tres" % id)
	return add(load("res://models/%s.glb" % stats.model_id).instantiate())


func fastest_fraction(model: Node, clip: String) -> float:
	var steps := roundi(model.get_node("AnimationPlayer").get_animation(clip).length / STEP)
	var moves := []
	for step in steps:
		var from := pose(model, clip, float(step) / steps)
		moves.append(distance(from, pose(model, clip, (step + 1.0) / steps)))
	return (moves.find(moves.max()) + 0.5) / steps


## Points half a metre along each axis of each bone.
func pose(model: Node, clip: String, fraction: float) -> Array:
	var player: AnimationPlayer = model.get_node("AnimationPlayer")
	player.play(clip)
	player.seek(fraction * player.current_animation_length, true)
	var skeleton: Skeleton3D = model.find_child("Skeleton3D")
	var points := []
	for bone in skeleton.get_bone_count():
		for axis in [Vector3.RIGHT, Vector3.DOWN, Vector3.BACK]:
			points.append(skeleton.get_bone_global_pose(bone) * (axis / 2))
	return points


## How far the point that moves most moves.
func distance(from: Array, to: Array) -> float:
	return range(from.size()).map(func(at): return from[at].distance_to(to[at])).max()
