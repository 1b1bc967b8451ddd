extends "support/both.gd"
## What orders, questions and steps cost, and what they leave alone.


func test_a_step_reads_each_target_once_and_orders_read_no_crowd():
	var director := add_manual_director()
	var heroes := range(30).map(func(_index): return add_hero(40))
	var near := add_hero()
	var brains := range(12).map(func(_index): return add_fighter())
	var hits := record(director)
	for _step in 120:
		director.step(1.0 / 60)
	for brain in brains:
		brain.take_hit(1)
		brain.reset()
		brain.start_attack()
	check(hits.count("hit_landed") >= 6 and near.health < 100, "they have fought")
	check_eq(heroes.map(func(hero): return hero.reads).max(), 120, "the reads of a bystander")


func test_an_attack_goes_for_a_player_who_came_since_the_last_step():
	var director := add_manual_director()
	var brain := add_fighter()
	add_hero(30)
	director.step(0.1)
	var hero := add_hero()
	brain.start_attack()
	check_eq(brain.get_target(), hero)


func test_a_handler_that_moves_the_target_away_saves_it():
	var hero := add_hero()
	var brain := add_fighter()
	brain.window_opened.connect(func(_id): place(hero, 30))
	await until_signal(record(brain), "attack_finished")
	check_eq(hero.health, 100)


func test_a_question_before_the_first_step_leaves_a_seeded_fight_alone():
	var two := [{"id": "a"}, {"id": "b"}]
	use_table({"it": {"attacks": two}})
	var runs := []
	for asks in [false, true]:
		var director := add_manual_director()
		director.seed = 5
		var brains := range(3).map(func(_index): return add_fighter())
		for brain in brains:
			brain.seed = 0
			brain.set("overrides", {"attacks": two})
		if asks:
			check_eq(brains[2].get_health(), 100 if is_3d() else 30)
			check_eq([brains[1].get_state(), brains[1].get_target()], [0, null])
		director.step(0.1)
		runs.append(brains.map(_picks))
		brains.map(func(brain): brain.get_parent().free())
		director.free()
	check(runs[0][0] != runs[0][2], "seeds matter")
	check_eq(runs[1], runs[0])


func test_a_huge_step_warns_and_lets_a_minute_pass():
	expect_warning("let only 60 pass")
	var director := add_manual_director()
	add_hero()
	var heard := record(add_fighter())
	director.step(1e15)
	check_between(heard.count("attack_started"), 5, 61, "attacks")


func test_two_brains_under_one_body_hit_once_and_warn():
	expect_warning("its body has another brain")
	var hero := add_hero()
	var first := add_fighter()
	var second := first.duplicate()
	first.add_sibling(second)
	var heard := [record(first), record(second)]
	await until_signal(heard[0], "attack_finished")
	check_eq([hero.health, heard[1].events], [90, []])
	first.free()
	await until_signal(heard[1], "hit_landed")


func test_of_two_brains_the_one_that_is_not_disabled_runs():
	add_hero()
	var first := add_fighter()
	var second := first.duplicate()
	first.process_mode = PROCESS_MODE_DISABLED
	first.add_sibling(second)
	await until_signal(record(second), "hit_landed")


func test_a_death_clip_may_disable_the_shape_from_inside_body_entered():
	var brain := add_fighter()
	var body := brain.get_parent()
	var shape: Node = body.get_child(0)
	shape.name = "Shape"
	body.get_child(1).free()
	body.add_child(_player_that_disables_the_shape())
	await ticks(3)
	var sword: Node = Area3D.new() if is_3d() else Area2D.new()
	sword.add_child(shape.duplicate())
	var states := []
	var strike := func(other):
		if other == body:
			brain.take_hit(999)
			states.append(brain.get_state())
	sword.body_entered.connect(strike)
	add(sword)
	await ticks(10)
	check_eq([states, shape.disabled], [[5], true], "dead at once, and the shape")
	check(not sword.overlaps_body(body), "the corpse is not solid")


func _player_that_disables_the_shape() -> AnimationPlayer:
	var library := AnimationLibrary.new()
	for clip in ["idle", "walk", "attack", "atk", "death"]:
		library.add_animation(clip, Animation.new())
	var death := library.get_animation("death")
	death.add_track(Animation.TYPE_VALUE)
	death.track_set_path(0, "Shape:disabled")
	death.value_track_set_update_mode(0, Animation.UPDATE_DISCRETE)
	death.track_insert_key(0, 0.0, true)
	var player := AnimationPlayer.new()
	player.add_animation_library("", library)
	return player


func _picks(brain: Node) -> String:
	var picks := ""
	for _pick in 30:
		brain.start_attack()
		picks += brain.get_attack_id()
		brain.cancel_attack()
	return picks
