extends "support/saves.gd"
## Going back eight ticks on every tick, and what a game sees of that.

const BACK := 8


func test_every_move_replays_alike():
	var story := await _sync_test(ALL_MOVES, 800)
	for word in ["summoned", "boss_phase_changed", "gems_changed", "shot_ended", "died"]:
		check(word in story, word)


func test_the_presets_for_any_game_replay_alike():
	var entries := {}
	for archetype in "soldier archer mage brute beast flyer swarmer turret boss".split(" "):
		entries[archetype] = {"archetype": archetype}
	use_table(entries)
	check("died" in await _sync_test(entries.keys(), 750), "a death")


func test_the_bestiary_and_the_demos_boss_replay_alike():
	for path in ["res://data/enemy_attacks.json", "res://boss/table.json"]:
		EnemyAttackRegistry.load_table(path)
		var ids: Array = JSON.parse_string(FileAccess.get_file_as_string(path)).enemies.keys()
		check("hit_landed" in await _sync_test(ids, 500), "a hit")


func test_the_same_enemies_added_in_another_order_give_the_same_fight():
	var one := await open(ALL_MOVES + ALL_MOVES)
	var other := await open(ALL_MOVES + ALL_MOVES, range(9, -1, -1))
	for _tick in 40:
		check_eq(other.director.get_state_hash(), one.director.get_state_hash(), "the hash")
		check_eq(other.run(10), one.run(10))


func test_a_replay_moves_bodies_and_poses_nothing_until_it_ends():
	var level := await open(["imp"])
	var twin := await open(["imp"])
	var brain := level.brains[0]
	level.run(1)
	var pose := pose_of(brain)
	level.director.replaying = true
	await run_until(level, func(): return brain.get_phase() == "active")
	twin.run(level.tick)
	check_eq(brain.get_parent().position, twin.brains[0].get_parent().position)
	check_eq(pose_of(brain), pose, "the pose in the replay")
	level.director.replaying = false
	check_eq(pose_of(brain)[0], "atk")
	check_near(pose_of(brain)[1], pose_of(twin.brains[0])[1], 0.001, "the pose after it")


func test_an_event_that_first_happens_in_a_replay_is_fresh():
	var level := await open(["imp"])
	level.player_strikes = false
	level.run(60)
	var saved := level.director.save_state()
	await run_until(level, func(): return level.brains[0].get_phase() == "recovery")
	var end := level.tick
	level.fresh.clear()
	level.director.replaying = true
	level.load_at(saved, 60)
	level.run(end - 60)
	check(level.story.size() > 3, "the replay's events")
	check_eq(level.fresh, [], "fresh ones")
	level.brains[0].take_hit(1)
	check("damaged" in str(level.fresh), "a new hit")


func test_what_follows_a_plain_load_is_fresh():
	var level := await open(["imp"])
	var saved := level.director.save_state()
	level.run(150)
	level.load_at(saved, 0)
	level.fresh.clear()
	level.run(150)
	check(level.story.size() > 3, "the events")
	check_eq(level.fresh, level.story)


## Returns all that was signalled.
func _sync_test(ids: Array, count: int) -> String:
	var level := await open(ids)
	var never_saved := await open(ids)
	var past := [level.director.fight_state]
	var story := []
	for tick in range(1, count):
		if not check_eq(level.run(1), never_saved.run(1), "tick %d" % tick):
			break
		story += level.story
		past = (past + [level.director.fight_state]).slice(-BACK - 1)
		var state_hash := level.director.get_state_hash()
		level.director.replaying = true
		level.load_at(past[0], tick + 1 - past.size())
		level.run(past.size() - 1)
		level.director.replaying = false
		if not check_eq(level.director.get_state_hash(), state_hash, "the hash on tick %d" % tick):
			break
		if tick % 100 == 0:
			await ticks(1)
	check_eq(level.fresh, story, "each event is fresh once")
	return str(story)
