extends "support/saves.gd"
## What a load puts back, and what it leaves.


func test_it_is_silent_and_shows_the_pose_at_once_before_the_first_tick():
	var first := await open(["imp"])
	await run_until(first, func(): return first.brains[0].get_phase() == "active")
	var second := await open(["imp"])
	second.load_at(first.director.save_state(), first.tick)
	check_eq(second.story, [], "signals")
	check_eq(second.places(), first.places())
	check_eq(pose_of(second.brains[0])[0], "atk")
	check_near(pose_of(second.brains[0])[1], pose_of(first.brains[0])[1], 0.001, "the pose")
	check_near(second.brains[0].get_parent().basis.z, first.brains[0].get_parent().basis.z, 0.001)
	check_eq(second.director.save_state(), first.director.save_state())
	check_eq(second.run(60), first.run(60))


func test_going_back_within_a_clip_shows_the_earlier_pose_and_fires_no_method_key():
	var level := await open(["imp"])
	var brain := level.brains[0]
	var clip: Animation = brain.get_node("../Model/AnimationPlayer").get_animation("atk")
	var track := clip.add_track(Animation.TYPE_METHOD)
	clip.track_set_path(track, "Pose")
	clip.track_insert_key(track, 0.0, {"method": &"set_meta", "args": [&"fired", true]})
	await run_until(level, func(): return brain.get_phase() == "active")
	var saved := level.director.save_state()
	var pose := pose_of(brain)
	level.run(8)
	await ticks(1)
	brain.get_node("../Model/Pose").remove_meta("fired")
	level.director.load_state(saved)
	await ticks(1)
	check_near(pose_of(brain)[1], pose[1], 0.001, "the pose")
	check(not brain.get_node("../Model/Pose").has_meta("fired"), "no key")


func test_the_dead_lie_still_and_the_living_get_up():
	var first := await open(["imp"])
	var alive := first.director.save_state()
	first.brains[0].kill()
	first.run(40)
	var second := await open(["imp"])
	second.load_at(first.director.save_state(), 40)
	await ticks(2)
	check_eq(pose_of(second.brains[0])[0], "ded")
	check_near(pose_of(second.brains[0])[1], 1.0, 0.001, "the last frame")
	first.load_at(alive, 0)
	check_eq(pose_of(first.brains[0])[0], "wat")
	check("hit_landed" in str(first.run(300)), "a hit")


func test_summoned_enemies_are_made_and_removed_to_match():
	var first := await open(["king"])
	var before := first.director.save_state()
	await run_until(first, func(): return first.has_node("Imp_2"))
	first.run(20)
	var second := await open(["king"])
	second.load_at(first.director.save_state(), first.tick)
	check_eq(second.places(), first.places())
	check_eq(second.story, [], "signals")
	check_eq(second.run(90), first.run(90))
	second.story.clear()
	second.load_at(before, 0)
	check_eq(second.find_children("Imp*", "", false, false), [])
	check_eq(second.story, [], "signals")


func test_shots_and_summons_come_back_when_their_enemies_are_gone():
	Skirmish.use_moves(
		scratch_folder, func(all): all.king.attacks[1].events[0].summon.dies_with_summoner = false
	)
	var first := await open(["king", "mage"])
	first.player_strikes = false
	var is_due := func(): return first.has_node("Imp_1") and first.director.get_shots()
	await run_until(first, func(): return bool(is_due.call()))
	var second := await open(["king", "mage"])
	second.player_strikes = false
	for brain in first.brains + second.brains:
		brain.get_parent().free()
	second.load_at(first.director.save_state(), first.tick)
	check(second.director.get_shots().size() > 0, "shots")
	check_eq(second.places(), first.places())
	check_eq(second.run(60), first.run(60))


func test_a_held_target_is_told_of_its_holder():
	var level := await open(["king"])
	var source := GDScript.new()
	source.source_code = "extends 'res://tests/harness/target.gd'\nvar holder\n"
	source.source_code += "func set_held(by):\n\tholder = by"
	source.reload()
	level.player.set_script(source)
	var before := level.director.save_state()
	await run_until(level, func(): return level.player.holder != null)
	var held := level.director.save_state()
	level.director.load_state(before)
	check_eq(level.player.holder, null)
	level.director.load_state(held)
	check_eq(level.player.holder, level.brains[0].get_parent())


func test_a_target_in_no_group_is_found_by_its_path():
	var levels := [await open(["imp"]), await open(["imp"])]
	var lures := []
	for level in levels:
		lures.append(Build.target(Vector3(-20, 0, -4)))
		lures[-1].remove_from_group("player")
		level.add_child(lures[-1])
	var calm: PackedByteArray = levels[0].director.save_state()
	levels[0].brains[0].alert(lures[0])
	levels[0].run(5)
	levels[1].load_at(levels[0].director.save_state(), 5)
	check_eq(levels[1].brains[0].get_target(), lures[1])
	levels[0].load_at(calm, 0)
	check_eq(levels[0].director.save_state(), calm)


func test_a_rider_goes_where_its_platform_now_is():
	var level := await open(["imp"], [0], {"time_scale": 0.01})
	var lift := AnimatableBody3D.new()
	lift.sync_to_physics = false
	lift.add_child(CollisionShape3D.new())
	lift.get_child(0).shape = BoxShape3D.new()
	lift.position = Vector3(-4, 4.5, -4)
	level.add_child(lift)
	var body: Node3D = level.brains[0].get_parent()
	body.position.y = 5
	await ticks(2)
	level.run(5)
	var saved := level.director.save_state()
	lift.position.x += 10
	level.run(5)
	lift.position.x -= 20
	level.load_at(saved, 5)
	level.run(1)
	check_near(body.position, Vector3(-14, 5, -4), 0.05)


func test_a_load_in_a_handler_takes_effect_as_the_step_ends():
	var level := await open(["imp", "imp"])
	level.run(5)
	var saved := level.director.save_state()
	var reload := func(_target, _hit): check(level.director.load_state(saved), "it is taken")
	level.brains[0].hit_landed.connect(reload)
	await run_until(
		level, func(): return 'Enemy0/EnemyBrain ["hit_landed' in str(level.story).c_unescape()
	)
	check("hit_landed" in level.story[-1], "nothing is told after it")
	check_eq(level.director.save_state(), saved)


func test_a_level_that_replaces_another_takes_its_ids_and_loads_in_its_ready():
	var first := await open(["king", "imp"])
	await run_until(first, func(): return first.has_node("Imp_1"))
	var saved := first.director.save_state()
	var places := first.places()
	var second := Skirmish.new(["king", "imp"])
	second.ready.connect(func(): second.director.load_state(saved))
	first.queue_free()
	first.get_parent().add_child(second)
	check_eq(second.places(), places)


func test_after_the_table_has_changed_an_attack_that_is_gone_stops():
	var level := await open(["imp"])
	await run_until(level, func(): return level.brains[0].get_phase() == "windup")
	var saved := level.director.save_state()
	Skirmish.use_moves(scratch_folder, func(all): all.imp.attacks[0].id = "bite")
	check(level.director.load_state(saved), "it opens")
	check_eq(level.brains[0].get_state(), EnemyBrain.CHASING)
	check("bite" in str(level.run(90)), "the new attack")


func test_the_games_own_properties_stay_as_they_are():
	var level := await open(["imp"])
	level.run(20)
	var saved := level.director.save_state()
	level.brains[0].autonomous = false
	level.brains[0].damage_scale = 3
	level.load_at(saved, 20)
	level.run(1)
	check_eq(level.brains[0].damage_scale, 3.0)
	check_eq(level.brains[0].get_state(), EnemyBrain.IDLE)


func test_a_save_of_other_enemies_draws_a_warning():
	var level := await open(["imp"])
	var other := await open(["imp"], [0], {"state_id": "stranger"})
	expect_warning("found none of the save's enemies")
	check(level.director.load_state(other.director.save_state()), "it opens")


func test_state_ids():
	var level := await open(["imp", "imp", "imp"])
	check_eq(level.brains[0].state_id, "Enemy0/EnemyBrain")
	level.brains[1].take_hit(1)
	level.brains[1].state_id = "twin"
	level.brains[2].state_id = "twin"
	level.run(1)
	check_eq([level.brains[1].state_id, level.brains[2].state_id], ["twin", "twin#2"])
	expect_warning("cannot change after the brain's first step")
	level.brains[0].state_id = "late"
	check_eq(level.brains[0].state_id, "Enemy0/EnemyBrain")
	await ticks(1)
