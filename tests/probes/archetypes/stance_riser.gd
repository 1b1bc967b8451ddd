extends "support/bestiary.gd"


func test_it_rises_holds_strikes_and_lowers():
	var snake := film("garapython")
	await seconds(0.5)
	approach(snake, 2.5)
	await until_clip(snake, "stt")
	var low := top_of(snake.pose())
	await until_clip(snake, "wlk")
	await seconds(0.2)

	check_eq(snake.clips(), ["wat1", "stt", "wat2", "atk1", "wt2w", "wlk"], "the clips")
	for clip in ["stt", "atk1", "wt2w"]:
		check_played_in_place(snake, clip)
	check_near(snake.seconds_of("wat2"), 0.7, 2 * TICK, "the hold")
	check(top_of(snake.frames_of("wat2")[0].pose) > low + 0.5, "it holds its head high")
	check_near(top_of(snake.pose()), low, 0.2, "its height afterwards")
	check_eq(player.hits.size(), 1, "hits")


func test_a_hit_while_it_is_raised_cancels_the_strike_and_skips_the_lowering():
	var snake := film("garapython")
	approach(snake, 2.5)
	await until_clip(snake, "wat2")
	await seconds(0.3)
	snake.brain.take_hit(1)
	await seconds(0.6)
	check_eq(snake.clips(), ["stt", "wat2", "dmg", "stt"], "the clips")
	check_eq(player.hits, [], "hits")


func top_of(pose: Array) -> float:
	return pose.map(func(bone): return bone.origin.y).max()
