extends "res://tests/harness/probe.gd"
## What `debug_draw` shows is read back from its meshes, and held against what really hits.

const SWING := {"id": "swing", "hit_reach": 3.0, "hit_half_angle_deg": 50.0, "max_range": 2.5}
## Metres by which a test point lies inside or outside the drawn edge.
const HAIR := 0.01

var _director: Node


func before_each():
	add_floor()
	_director = ClassDB.instantiate("EnemyDirector")
	_director.debug_draw = true
	add(_director)


func test_points_just_inside_the_drawn_arc_are_hit_and_just_outside_are_missed():
	for half_angle in [20.0, 50.0, 130.0]:
		use_table({"one": {"attacks": [SWING.merged({"hit_half_angle_deg": half_angle}, true)]}})
		var brain := add_enemy("one", Vector3(4, 0, -2))
		brain.autonomous = false
		brain.target = add_target(Vector3(10, 0, 3))
		brain.start_attack("swing")
		await until(func(): return brain.get_phase() == "windup")
		await ticks(2)

		var triangles := _corners("Arcs")
		var apex := triangles[0]
		var inside := []
		var outside := []
		# A fan: each triangle's far side is a piece of the outline, the first and last being its flanks.
		var edges := range(0, triangles.size(), 3)
		for first in [edges[0], edges[-1]] + edges.slice(2, -2, 6):
			var along := triangles[first + 2] - triangles[first + 1]
			var middle := triangles[first + 1] + along / 2
			var across := along.normalized().cross(Vector3.UP) * HAIR
			for point: Vector3 in [middle + across, middle - across]:
				var target := add_target(point)
				target.collision_radius = 0.0
				(inside if _covers(triangles, point) else outside).append(target)
		check_near(apex, brain.get_parent().position, 0.001, "the apex")
		check(inside.size() > 10 and inside.size() == outside.size(), "points lie on both sides")

		await until(func(): return brain.get_phase() == "recovery")
		for target in inside:
			check_eq(target.hits.size(), 1, "hits just inside, at %s" % target.position)
		for target in outside:
			check_eq(target.hits.size(), 0, "hits just outside, at %s" % target.position)
		for node in inside + outside + [brain.target, brain.get_parent()]:
			node.free()


func test_the_arc_turns_hot_with_the_window_and_goes_with_it():
	use_table({"one": {"attacks": [SWING]}})
	add_target(Vector3(0, 0, 2))
	var brain := add_enemy("one")
	await until(func(): return brain.get_phase() == "telegraph")
	var tint := _color("Arcs")
	check("swing: telegraph" in _captions(), "the state is written")
	await until(func(): return brain.get_phase() == "active")
	check(_color("Arcs").g < tint.g - 0.3, "it has gone from amber to red")
	await until(func(): return brain.get_phase() == "recovery")
	check_eq(_corners("Arcs").size(), 0, "corners in the recovery")


func test_rings_follow_stats_bands_and_difficulty():
	use_table({"one": {"attacks": [SWING.merged({"min_range": 1.25})]}})
	_director.difficulty = "super-hard"
	add_enemy("one", Vector3.ZERO, {"detection_range": 8.0, "attack_range": 1.75}).time_scale = 0
	await ticks(3)
	var radii := Array(_corners("Rings")).map(func(corner): return corner.length())
	for radius in [12.0, 3.5, 1.75, 1.25, 2.5]:
		check(radii.any(func(it): return absf(it - radius) < 0.03), "a ring at %s m" % radius)
	check(not radii.any(func(it): return absf(it - 8.0) < 1), "none at the unscaled detection")


func test_a_lob_shows_its_path_and_its_blast_circle():
	use_table({"one": {"attacks": [{"kind": "lob", "hit_reach": 1.5, "damage_end_frac": 0.36}]}})
	var target := add_target(Vector3(0, 0, 6))
	var brain := add_enemy("one")
	await until(func(): return brain.get_phase() == "recovery")
	var reach := Array(_corners("Arcs")).map(
		func(corner): return corner.distance_to(target.position)
	)
	check_near(reach.max(), 1.5, 0.001, "the blast's radius")
	check(Array(_corners("Lines")).any(func(corner): return corner.y > 2), "the path rises")


func test_the_captions_give_poise_guard_armour_and_the_place_in_a_combo():
	var first := {"id": "cut", "next": [{"attack": "chop"}]}
	var second := {"id": "chop", "opener": false, "armor": [0, 1]}
	use_table({"one": {"poise": {"max": 30}, "guard": {}, "attacks": [first, second]}})
	var brain := add_enemy("one")
	brain.autonomous = false
	brain.take_hit(4, Vector3.BACK)
	await ticks(2)
	check("poise 26/30, guard" in _captions(), "at rest: %s" % [_captions()])
	brain.start_attack("cut")
	await ticks(2)
	check_eq(_captions(), ["cut (combo 1): telegraph", "poise 26/30"], "in the first attack")
	await until_signal(record(brain), "attack_started")
	await ticks(2)
	check_eq(_captions(), ["chop (combo 2): windup", "poise 26/30, armour"], "in the second")


func test_a_ring_is_drawn_with_its_hole_and_a_pool_turns_hot_when_it_is_armed():
	var ring := {"at": 0.1, "hit": {"shape": "ring", "inner": 2, "reach": 3}}
	var row := {"kind": "none", "events": [ring, {"at": 0.2, "cast": "fire"}]}
	var fire := {"shape": "pool", "origin": "target", "radius": 1.5}
	use_table({"one": {"attacks": [row]}}, {"techniques": {"fire": fire}})
	var target := add_target(Vector3(0, 0, 8))
	var brain := add_enemy("one")
	brain.autonomous = false
	brain.target = target
	brain.start_attack()
	await ticks(2)
	for z in [1.9, 2.1, 2.9, 3.1, 6.4, 6.6]:
		check_eq(
			_covers(_corners("Arcs"), Vector3(0.01, 0, z)), z in [2.1, 2.9, 6.6], "at %s m" % z
		)
	await until_signal(record(brain), "shot_released")
	await ticks(2)
	var tint := _color("Arcs")
	await seconds(0.7)
	check(_covers(_corners("Arcs"), Vector3(0.01, 0, 6.6)), "the pool is drawn")
	check(_color("Arcs").g < tint.g - 0.3, "it has gone from amber to red")


func test_switching_it_off_takes_the_drawing_away():
	add_enemy()
	await ticks(3)
	check(_corners("Rings").size() > 0, "it is drawn")
	_director.debug_draw = false
	await ticks(3)
	check(not _director.has_node("DebugDraw"), "it is gone")


func _surface(ink: String) -> Array:
	var mesh: Mesh = _director.get_node("DebugDraw/" + ink).mesh
	return mesh.surface_get_arrays(0) if mesh.get_surface_count() else []


func _corners(ink: String) -> PackedVector3Array:
	return _surface(ink)[Mesh.ARRAY_VERTEX] if _surface(ink) else PackedVector3Array()


func _color(ink: String) -> Color:
	return _surface(ink)[Mesh.ARRAY_COLOR][0]


func _captions() -> Array:
	var labels := _director.get_node("DebugDraw").find_children("", "Label3D", false, false)
	return labels.filter(func(label): return label.visible).map(func(label): return label.text)


func _covers(triangles: PackedVector3Array, point: Vector3) -> bool:
	for first in range(0, triangles.size(), 3):
		var flat := Array(triangles.slice(first, first + 3)).map(
			func(it): return Vector2(it.x, it.z)
		)
		var is_sliver := absf((flat[1] - flat[0]).cross(flat[2] - flat[0])) < 1e-6
		if not is_sliver and Geometry2D.is_point_in_polygon(Vector2(point.x, point.z), flat):
			return true
	return false
