extends "res://tests/harness/probe.gd"
## Noises, routes and reasons, as a game's scripts meet them.

const CONE := {"sight_angle_deg": 40, "hearing": 2, "alert_allies": 6}


func before_each():
	add_floor()
	var attacks := [{"id": "cut"}, {"id": "rage", "when": {"hp_below": 0.5}}]
	use_table({"it": {"archetype": "soldier", "senses": CONE, "attacks": attacks}})


func brain_variants() -> Array:
	return BOTH_MOVERS


func test_a_noise_draws_it_off_and_it_comes_back_to_face_as_it_did():
	var brain := add_enemy("it")
	var body: Node3D = brain.get_parent()
	await ticks(2)
	brain.get_director().make_noise(Vector3(6, 0, -3), 5)
	await until(func(): return body.position.x > 4.5, 10, "its arrival")
	await until(func(): return brain.get_errand() == "returning")
	await until(func(): return brain.get_errand() == "")
	check_near(body.position, Vector3.ZERO, 0.12, "its place")
	check_near(body.basis.z, Vector3.BACK, 0.01, "its facing")


func test_a_bad_noise_is_refused_by_name():
	expect_error("make_noise() needs a finite position", 2)
	var brain := add_enemy("it")
	await ticks(2)
	brain.get_director().make_noise(Vector3.INF, 5)
	brain.get_director().make_noise(Vector3.ZERO, -1)
	await ticks(2)
	check_eq(brain.get_errand(), "")


func test_it_goes_round_a_closed_path_wherever_that_is_put_until_it_is_taken_away():
	var path := _path([Vector3.ZERO, Vector3(4, 0, 0), Vector3(4, 0, 4)])
	path.curve.closed = true
	path.position = Vector3(10, 0, 0)
	path.rotation.y = PI
	var brain := add_enemy("it", Vector3(10, 0, 1))
	var body: Node3D = brain.get_parent()
	brain.patrol_path = path
	for corner in [Vector3(6, 0, 0), Vector3(6, 0, -4), Vector3(8, 0, -2), Vector3(6, 0, 0)]:
		await until(func(): return body.position.distance_to(corner) < 0.4, 6, str(corner))
	path.free()
	brain.refresh()
	check_eq([brain.patrol_path, brain.get_errand()], [null, "returning"])


func test_a_path_with_no_points_is_named():
	expect_warning("has no points")
	var brain := add_enemy("it")
	brain.patrol_path = _path([])
	await ticks(2)
	check_eq(brain.get_errand(), "")


func test_it_says_whom_it_is_after_and_what_holds_each_attack_back():
	var target := add_target(Vector3(0, 0, -8))
	target.name = "Hero"
	var brain := add_enemy("it")
	brain.debug_explain = true
	await ticks(3)
	check("Hero: 8.0 m away, not noticed: outside its cone of sight" in _captions(brain))
	target.position.z = 8
	await seconds(0.3)
	var reasons: Dictionary = brain.explain()
	check_eq(reasons.target, target)
	check_eq(reasons.attacks.map(func(it): return it.cause), ["band", "condition"])
	check("cut: too far for its band, 0.0 to 2.0 m" in _captions(brain), str(_captions(brain)))
	check("rage: needs health at 50% or less" in _captions(brain))
	brain.debug_explain = false
	await ticks(2)
	check_eq(_captions(brain), [])


func _path(points: Array) -> Path3D:
	var path := Path3D.new()
	path.curve = Curve3D.new()
	points.map(path.curve.add_point)
	return add(path)


func _captions(brain: Node) -> Array:
	var labels: Array = brain.get_director().find_children("", "Label3D", true, false)
	return labels.filter(func(it): return it.is_visible_in_tree()).map(func(it): return it.text)
