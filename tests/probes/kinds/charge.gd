extends "base/travel.gd"


func _init():
	row = {"kind": "charge", "hit_reach": 1, "hit_half_angle_deg": 90, "max_range": 9}
	hit_time = 0.5 + (6 - 1.5) / 4.5
	edge = Vector3(1.5, 0, 0)


func test_its_three_clips_are_its_timeline():
	await begin()
	var player: AnimationPlayer = body.get_node("Model/AnimationPlayer")
	var shown := []
	for cue in ["strike_started", "window_opened", "window_closed"]:
		await until_signal(events, cue)
		await ticks(2)
		shown.append(String(player.assigned_animation))
	await finish()
	check_eq(shown, ["atk_st", "atk_lp", "atk_ed"], "the clips")
	check_near(seconds_between("strike_started", "window_opened"), 0.5, 1.1 * TICK, "st")
	check_near(seconds_between("window_closed", "attack_finished"), 0.6, 1.1 * TICK, "ed")


func test_a_landed_hit_ends_the_run():
	await begin()
	await until_signal(events, "window_closed")
	check_near(body.position.z, 4.5, 0.2, "where it stops")


func test_it_runs_on_through_a_dodge_to_max_range():
	await begin()
	target.invincible = true
	await until_signal(events, "window_closed")
	check_near(body.position.z, 9.0, 0.1, "where it stops")


func test_without_stop_on_hit_it_overshoots():
	await begin({"stop_on_hit": false, "overshoot": 2})
	await until_signal(events, "window_closed")
	check_near(body.position.z, 8.0, 0.1, "where it stops")
	check_eq(target.hits.size(), 1, "the hits")


func test_a_vulnerable_recovery_multiplies_damage_and_is_not_cut_short():
	await begin({"recovery_vulnerable_mult": 2.5})
	await until_signal(events, "window_opened")
	check_eq(brain.get_damage_taken_multiplier(), 1.0, "the multiplier in the run")
	await until_signal(events, "window_closed")
	check_eq(brain.take_hit(10), 25, "the damage taken")
	await finish()
	check_ended_by("attack_finished")
	check_eq(brain.take_hit(10), 10, "the damage taken afterwards")
