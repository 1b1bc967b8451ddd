extends "res://tests/harness/probe_2d.gd"
## A guard's AnimationTree, and changes of `speed_scale`.

const Rigs := preload("support/rigs.gd")
const CLIPS_2D := {"idle": 0.5, "walk": 0.5, "attack": 0.8, "hurt": 0.3, "death": 0.5}


func before_each():
	add_slab()


func test_a_tree_shows_what_a_player_does_on_every_tick():
	var guards := [_add_animated(0), _add_animated(40)]
	var tree := Rigs.add_tree(_player(guards[0]), Rigs.machine(CLIPS_2D.keys()))
	add_player(5)
	add_player(45)
	var states := {}
	var worst := 0.0
	await ticks(2)
	for tick in 400:
		if tick in [250, 300]:
			for guard in guards:
				guard.take_hit(1 if tick == 250 else 999)
		await ticks(1)
		var state: String = tree["parameters/playback"].get_current_node()
		states[state] = true
		if state != _player(guards[1]).assigned_animation:
			worst = INF
		worst = maxf(worst, absf(_pose(guards[0]) - _pose(guards[1])))
	check_near(worst, 0.0, 0.001, "the most that they differ")
	check(states.has_all(CLIPS_2D.keys()), "every state was shown: %s" % states)
	check_near(_pose(guards[0]), 1.0, 0.001, "the corpse's pose")


func test_a_corpse_stays_down_through_an_exit_and_a_refresh():
	var guard := _add_animated()
	var machine := Rigs.machine(CLIPS_2D.keys())
	machine.add_transition("death", "End", Rigs.automatic())
	var tree := Rigs.add_tree(_player(guard), machine)
	await ticks(3)
	guard.take_hit(999)
	await seconds(1)
	guard.refresh()
	await ticks(10)
	check_eq(tree["parameters/playback"].get_current_node(), "death")
	check_near(_pose(guard), 1.0, 0.001, "the corpse's pose")


func test_a_tree_leads_an_animated_sprite_only_if_it_picks_the_frames():
	for picks_frames in [false, true]:
		var guard := add_guard()
		var model := Build.rig(CLIPS_2D)
		guard.add_sibling(model)
		if picks_frames:
			var walk := _player(guard).get_animation("walk")
			walk.track_set_path(walk.add_track(Animation.TYPE_VALUE), "../Sprite:frame")
			walk.track_insert_key(1, 0.0, 1)
		var tree := Rigs.add_tree(_player(guard), Rigs.machine(CLIPS_2D.keys()))
		await ticks(20)
		check_eq(tree["parameters/playback"].get_current_node() == "walk", picks_frames, "the tree")
		check_eq(sprite(guard).animation == "walk", not picks_frames, "the sprite")


func test_a_tree_with_no_state_machine_is_left_to_the_game_with_one_warning():
	expect_warning("has no state machine")
	var player := add_player(1)
	var guard := _add_animated()
	var only := AnimationNodeAnimation.new()
	only.animation = "idle"
	Rigs.add_tree(_player(guard), only)
	await until(func(): return player.hits.size() == 2)
	check_eq(_player(guard).current_animation, "")


func test_a_brief_change_of_speed_scale_is_brief():
	add_player(1)
	for is_sprite in [true, false]:
		var lengths := []
		for speed in [1.0, 0.05, 3.0]:
			var guard := add_guard() if is_sprite else _add_animated()
			var art: Node = sprite(guard) if is_sprite else _player(guard)
			var heard := record(guard)
			await until_signal(heard, "attack_started")
			art.speed_scale = speed
			guard.refresh()
			await ticks(6)
			art.speed_scale = 1
			await until_signal(heard, "hit_landed")
			check(is_sprite or absf(_pose(guard) - 0.375) < 0.03, "the pose at the hit")
			await until_signal(heard, "attack_finished", 2)
			lengths.append(heard.tick("attack_finished") - heard.tick("attack_started"))
			guard.get_parent().free()
		check_near(lengths[1] - lengths[0], 6, 1, "the ticks that slowing down adds")
		check_near(lengths[2] - lengths[0], -12, 1, "the ticks that speeding up adds")


func test_a_death_that_begins_in_slow_motion_ends_on_time():
	var guard := _add_animated()
	var heard := record(guard)
	_player(guard).speed_scale = 0.05
	await ticks(3)
	guard.take_hit(999)
	await ticks(6)
	_player(guard).speed_scale = 1
	await ticks(27)
	check_eq(heard.count("death_finished"), 0, "deaths finished early")
	await ticks(5)
	check_eq(heard.count("death_finished"), 1, "deaths finished")


func _add_animated(x := 0.0) -> EnemyBrain2D:
	var guard := add_guard(x)
	sprite(guard).free()
	guard.add_sibling(Build.rig(CLIPS_2D))
	return guard


func _player(guard: EnemyBrain2D) -> AnimationPlayer:
	return guard.get_node("../Model/AnimationPlayer")


func _pose(guard: EnemyBrain2D) -> float:
	return guard.get_node("../Model/Pose").position.x
