extends "res://tests/harness/duel.gd"
## What a real AnimationPlayer shows.

const PREFIXED := {"m_wat": 1.0, "m_wlk": 0.5, "m_atk1": 2.0, "m_dam": 0.3, "m_ded1": 1.0}


## The clips that are shown, in order, until the signal.
func clips_until(signal_name: String) -> Array:
	var shown := []
	var note := func():
		if shown_clip() and (shown.is_empty() or shown.back() != shown_clip()):
			shown.append(shown_clip())
		return events.count(signal_name) > 0
	await until(note, 20, signal_name)
	return shown


func test_each_state_has_its_clip_by_suffix_and_alias():
	duel(6, {}, {}, PREFIXED)
	check_eq((await clips_until("hit_landed")).slice(-3), ["m_wlk", "m_wat", "m_atk1"])
	brain.take_hit(1)
	await ticks(2)
	check_eq(shown_clip(), "m_dam")
	brain.kill()
	await ticks(2)
	check_eq(shown_clip(), "m_ded1")


func test_the_hit_lands_on_the_pose_that_the_table_names():
	duel(1.5, {"attacks": [{"windup_frac": 0.5}]}, {}, PREFIXED)
	await until_signal(events, "hit_landed")
	check_near(seconds_between("strike_started", "hit_landed"), 1.0, 1.1 * TICK, "the hit time")
	check_near(shown_share(), 0.5, TICK, "the pose")


func test_both_speeds_shorten_the_clip():
	duel(1.5, {"attacks": [{"animation_speed": 2}]}, {}, PREFIXED)
	animation_player().speed_scale = 2
	await until_signal(events, "hit_landed")
	check_near(shown_share(), 0.35, 0.07, "the pose")
	await until_signal(events, "attack_finished")
	check_near(seconds_between("strike_started", "attack_finished"), 0.5, 1.1 * TICK, "the clip")
	check_eq(animation_player().speed_scale, 2, "the game's speed_scale")


func test_windup_and_recovery_clips_frame_the_attack_and_do_no_harm():
	var attack := {"windup_clips": ["up", "hold"], "recovery_clip": "down"}
	duel(1.5, {"attacks": [attack]}, {}, CLIPS.merged({"up": 0.3, "hold": 0.5, "down": 0.6}))
	var shown: Array = await clips_until("attack_finished")
	check_eq(shown.slice(shown.find("up")).slice(0, 4), ["up", "hold", "atk", "down"])
	check_near(seconds_between("strike_started", "hit_landed"), 1.15, 1.1 * TICK, "the hit time")
	check_near(seconds_between("strike_started", "attack_finished"), 2.4, 1.1 * TICK, "the whole")
	check_eq(target.hits.size(), 1, "the hits")


func test_a_missing_clip_lasts_the_fallback_and_warns_once():
	expect_warning("absent")
	duel(1.5, {"attacks": [{"clip": "absent"}], "fsm": {"attack_fallback_duration": 2}})
	await until_signal(events, "attack_finished", 2)
	check_near(seconds_between("strike_started", "hit_landed"), 0.7, 1.1 * TICK, "the hit time")
	check_near(seconds_between("strike_started", "attack_finished"), 2.0, 1.1 * TICK, "the clip")


func test_a_walk_loops_and_the_shared_animation_is_left_as_it_was():
	duel(14, {}, {}, PREFIXED)
	await seconds(2)
	var poses := []
	for _tick in 30:
		await ticks(1)
		poses.append(shown_share())
	check(poses.min() < 0.1 and poses.max() > 0.9, "the walk goes round: %s" % [poses])
	check_eq(animation_player().get_animation("m_wlk").loop_mode, Animation.LOOP_NONE)


func test_the_clips_property_comes_before_the_rigs_names():
	duel(1.5, {}, {}, CLIPS.merged({"Take 001": 2.0}))
	brain.clips = {"atk": "Take 001"}
	await until_signal(events, "hit_landed")
	check_eq(shown_clip(), "Take 001")
	check_near(seconds_between("strike_started", "hit_landed"), 0.7, 1.1 * TICK, "the hit time")


func test_the_animation_player_property_picks_another_player():
	duel()
	var second := Build.rig({"atk": 2.0, "wat": 1.0})
	body.add_child(second)
	brain.animation_player = second.get_node("AnimationPlayer")
	await until_signal(events, "hit_landed")
	check_eq(brain.animation_player.assigned_animation, "atk", "its clip")
	check_eq(shown_clip(), "", "the first player's clip")


func test_the_entry_replaces_the_idle_and_the_walk_and_scales_the_model():
	var entry := {"idle_clip": "guard", "model_scale": 0.5, "fsm": {"move_clip": "slide"}}
	duel(6, entry, {}, CLIPS.merged({"guard": 1.0, "slide": 1.0}))
	body.get_node("Model").scale = Vector3.ONE * 3
	check_eq((await clips_until("hit_landed")).slice(-3), ["slide", "guard", "atk"])
	check_near(body.get_node("Model").scale, Vector3.ONE * 0.5, 0.001, "the model's scale")
	check_near(body.scale, Vector3.ONE, 0.001, "the body's scale")


func test_idle_pose_clip_holds_its_first_frame():
	duel(1.5, {"fsm": {"idle_pose_clip": "pose"}}, {}, CLIPS.merged({"pose": 1.0}))
	await seconds(0.5)
	check_eq([shown_clip(), shown_share()], ["pose", 0.0])
