extends "res://tests/harness/probe.gd"
## An ArcHitArea as a trap or a player's weapon. It stands at x = 10, and is aimed along +X.

var arc: ArcHitArea
var events: Recorder


func before_each():
	arc = ArcHitArea.new()
	arc.reach = 3
	arc.half_angle_deg = 30
	arc.position.x = 10
	arc.rotation_degrees.y = 90
	add(arc)
	events = record(arc)


func point(metres: float, degrees := 0.0) -> Vector3:
	return arc.position + Vector3(metres, 0, 0).rotated(Vector3.UP, deg_to_rad(degrees))


func test_contains_is_the_flat_arc_about_its_own_z():
	for inside in [point(0), point(2.99), point(2, 29), point(2, -29), point(2) + Vector3.UP * 9]:
		check(arc.contains(inside), "%s is inside" % inside)
	for outside in [point(3.01), point(2, 31), point(2, -31), point(-0.1)]:
		check(not arc.contains(outside), "%s is outside" % outside)
	check(arc.contains(point(3.49), 0.5), "a radius adds to the reach")
	check(not arc.contains(point(2, 31), 0.5), "a radius does not add to the angle")


func test_each_swing_resolves_each_target_once_and_deals_no_damage():
	var victim := add_target(point(3.4))
	var dodger := add_target(point(2, 20))
	dodger.invincible = true
	add_target(point(3.6, -20))
	await ticks(3)
	check_eq(events.events, [], "the signals before the swing")
	arc.open()
	await ticks(3)
	dodger.invincible = false
	await ticks(3)
	arc.close()
	check_eq(events.events.size(), 2, "the signals")
	check_eq([events.args("hit"), events.args("dodged")], [[victim], [dodger]])
	arc.open()
	await ticks(3)
	check_eq([events.count("hit"), victim.hits], [3, []], "the next swing's hits, and the damage")


func test_one_who_walks_in_is_hit_only_while_it_is_open():
	var early := add_target(point(9))
	var late := add_target(point(12))
	arc.open()
	await ticks(3)
	early.position = point(2)
	await ticks(2)
	arc.close()
	late.position = point(1)
	await ticks(3)
	check_eq(events.events.map(func(event): return event.args), [[early]])


func test_target_group_says_who_is_hit_and_the_dead_are_not():
	add_target(point(1))
	var crates := [add_target(point(2)), add_target(point(3))]
	for crate in crates:
		crate.add_to_group("crates")
	crates[1].is_alive = false
	arc.target_group = "crates"
	arc.open()
	await ticks(3)
	check_eq(events.events.map(func(event): return event.args), [[crates[0]]])


func test_a_handler_may_close_it_and_free_the_targets():
	var victims := [add_target(point(1)), add_target(point(2))]
	arc.hit.connect(
		func(_victim):
			arc.close()
			victims.map(func(victim): victim.free())
	)
	arc.open()
	await ticks(3)
	check_eq(events.count("hit"), 1, "the hits")
