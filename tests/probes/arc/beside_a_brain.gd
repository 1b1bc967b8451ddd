extends "res://tests/harness/duel.gd"

var arc: ArcHitArea
var arc_events: Recorder


func before_each():
	duel(1.5, {"attacks": [{"hit_reach": 3.5, "hit_half_angle_deg": 20}]})
	arc = ArcHitArea.new()
	body.add_child(arc)
	arc_events = record(arc)


func test_it_takes_the_attacks_arc_and_emits_for_its_one_hit():
	await until_signal(events, "window_opened")
	check_eq([arc.reach, arc.half_angle_deg], [3.5, 20.0], "the arc")
	await until_signal(events, "attack_finished")
	check_eq([arc_events.names(), arc_events.args("hit")], [["hit"], [target]], "the signals")
	check_eq(target.hits.size(), 1, "the hits")


func test_it_emits_for_a_dodge():
	target.invincible = true
	await until_signal(events, "attack_finished")
	check_eq(arc_events.names(), ["dodged"], "the signals")


func test_it_follows_the_facing_of_a_model_that_looks_along_negative_z():
	brain.model_front = EnemyBrain.FRONT_NEG_Z
	target.position = Vector3(2, 0, 0)
	await until_signal(events, "window_opened")
	check(arc.contains(target.position) and not arc.contains(-target.position))


func test_it_is_open_for_the_window_and_not_after_a_cancelled_one():
	await until_signal(events, "strike_started")
	check(not arc.is_open(), "closed in the windup")
	await until_signal(events, "window_opened")
	check(arc.is_open(), "open in the window")
	brain.stagger()
	check(not arc.is_open(), "closed afterwards")
