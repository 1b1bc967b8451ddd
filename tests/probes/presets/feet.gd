extends "support/rigged.gd"
## Walk clips play at the pace of the feet. `VERBOSE=1` shows the figures.

const MOST_SLIDE := 0.15

var clips := {back = "walk_back", left = "strafe_left", right = "strafe_right"}


func test_a_planted_foot_stays_put_at_half_normal_and_double_pace():
	for preset in WALKERS:
		for pace in [0.5, 1.0, 2.0]:
			var frames := await _approach(preset, {}, {"move_speed": 3 * pace})
			var slide := slide_of(frames)
			print("%s x%s in %s: %.1f%%" % [preset, pace, frames[-1].clip, slide * 100])
			check(slide < MOST_SLIDE, "%s at %s slides %s" % [preset, pace, slide])


func test_it_slides_without_matches_feet_unless_it_is_told_the_clips_speeds():
	var off := {"matches_feet": false}
	var fast := {"move_speed": 6}
	check(slide_of(await _approach("brute", {"fsm": off}, fast)) > 0.5, "it slides")
	var told := {"fsm": off.merged({"walk_clip_speed": 1.3, "run_clip_speed": 3.4})}
	for preset in ["brute", "swarmer"]:
		check(slide_of(await _approach(preset, told, fast)) < MOST_SLIDE, preset + " does not")


func test_a_scaled_model_and_a_slowed_clock_keep_their_footing():
	check(slide_of(await _approach("brute", {"model_scale": 1.6})) < MOST_SLIDE, "a giant")
	brain.time_scale = 0.5
	animation.speed_scale = 2
	check(slide_of(await film(4)) < MOST_SLIDE, "slowed, with a speed_scale")


func test_an_archer_sidesteps_and_backs_away_in_the_clips_for_that():
	var seen := {}
	for distance in [8.0, 1.2]:
		meet("archer", distance)
		brain.can_attack = false
		var frames := await film(30 if distance > 2 else 2)
		var since := 0
		for index in range(1, frames.size()):
			since = since + 1 if frames[index].clip == frames[index - 1].clip else 0
			# The first ticks of a clip are its crossfade.
			if since == 75:
				seen[frames[index].clip] = slide_of(frames.slice(index - 45, index))
				var toward: Vector3 = frames[index].place.origin.direction_to(player.position)
				check(toward.dot(frames[index].place.basis.z) > 0.8, "it faces the player")
	print(seen)
	for clip in [clips.left, clips.right, clips.back]:
		check(seen.get(clip, 1.0) < MOST_SLIDE, "%s among %s" % [clip, seen])


func test_with_no_such_clips_it_faces_the_way_that_it_goes():
	var model := make_model()
	var own: AnimationPlayer = model.find_children("", "AnimationPlayer", true, false)[0]
	var library: AnimationLibrary = own.get_animation_library("").duplicate()
	[clips.left, clips.right, clips.back].map(library.remove_animation)
	own.remove_animation_library("")
	own.add_animation_library("", library)
	meet("archer", 8, {}, {}, model)
	brain.can_attack = false
	await seconds(0.5)
	check(slide_of(await film(1)) < MOST_SLIDE, "it does not slide")
	check(absf(body.position.x) > 1, "it has gone sideways")


func test_a_walk_clip_that_travels_is_held_over_the_body():
	var model := make_model()
	var own: AnimationPlayer = model.get_node("AnimationPlayer")
	var library: AnimationLibrary = own.get_animation_library("").duplicate(true)
	var walk := library.get_animation("wlk")
	var is_of_body := func(it): return walk.track_get_type(it) == Animation.TYPE_POSITION_3D
	var track := range(walk.get_track_count()).find_custom(is_of_body)
	for key in walk.track_get_key_count(track):
		var travel := Vector3.BACK * 1.3 * walk.track_get_key_time(track, key)
		walk.track_set_key_value(track, key, walk.track_get_key_value(track, key) + travel)
	own.remove_animation_library("")
	own.add_animation_library("", library)
	meet("brute", 60, {}, {}, model)
	await seconds(1)
	var frames := await film(3)
	check(slide_of(frames) < MOST_SLIDE, "it does not slide")
	check(frames.all(func(it): return it.hands[0].length() < 0.8), "the model is at its body")


func _approach(preset: String, keys := {}, stats := {}) -> Array:
	meet(preset, 90, keys, stats)
	await seconds(1)
	return await film(4)
