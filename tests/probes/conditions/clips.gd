extends "support/duel.gd"
## Rigs that are played by an AnimationPlayer.


func test_an_attack_clip_that_loops_ends_on_time_and_is_left_as_it_was():
	add_target(NEAR)
	var brain := add_fighter()
	var player := player_of(brain)
	player.get_animation("atk").loop_mode = Animation.LOOP_LINEAR
	var changes := [record(player.get_animation("atk")), record(player.get_animation("wat"))]
	await _check_two_attacks(brain, 72)
	check_eq(player.get_animation("atk").loop_mode, Animation.LOOP_LINEAR)
	check_eq(player.get_animation("wat").loop_mode, Animation.LOOP_NONE)
	check_eq(changes.map(func(heard): return heard.count("changed")), [0, 0])


func test_a_missing_attack_clip_runs_on_a_timer_with_one_warning():
	expect_warning('no clip for the token "atk"')
	add_target(NEAR)
	add_enemy("melee_arc", Vector3(0, 0, 3), {}, {"wat": 1.0})
	await _check_two_attacks(add_enemy("melee_arc", Vector3.ZERO, {}, {"wat": 1.0}), 60)


func test_a_rig_with_no_animation_player_runs_on_a_timer():
	add_target(NEAR)
	await _check_two_attacks(add_enemy("melee_arc", Vector3.ZERO, {}, {}), 60)


func test_a_model_freed_in_mid_attack_changes_nothing():
	add_target(NEAR)
	var brain := add_fighter()
	brain.strike_started.connect(brain.get_node("../Model").free.unbind(1), CONNECT_ONE_SHOT)
	await _check_two_attacks(brain, 72)


func test_the_same_attack_twice_in_a_row_restarts_its_clip():
	use_attack({"telegraph_hold": 0.01})
	add_target(NEAR)
	var brain := add_fighter("it")
	brain.attack_finished.connect(func(_id): brain.start_attack())
	await until_signal(record(brain), "strike_started", 2)
	await ticks(6)
	check_eq(player_of(brain).current_animation, "atk")
	check_near(pose_of(brain), 0.1, 0.02, "the pose")


func test_a_hit_during_hurt_restarts_its_clip():
	var brain := add_fighter()
	brain.take_hit(1)
	await ticks(13)
	check(pose_of(brain) > 0.6, "the clip is well on")
	brain.take_hit(1)
	check_near(pose_of(brain), 0.0, 0.001, "the pose")
	await ticks(9)
	check_near(pose_of(brain), 0.5, 0.01, "the pose")


func test_stock_clip_names_resolve():
	add_target(NEAR)
	var rigs := [
		["atk", "combat/atk", {}],
		["atk2", "Armature|atk2", {"Armature|atk": 2.0}],
		["atk", "Attack", {}],
		["wlk", "Walking/mixamo_com", {"Idle/mixamo_com": 2.0}],
		["atk", "axe/atk", {"sword/atk": 2.0}],
	]
	for rig in rigs:
		use_attack({"clip": rig[0]})
		var brain := add_enemy("it", Vector3.ZERO, {}, rig[2].merged({rig[1]: 0.5}))
		var heard := record(brain)
		await until_signal(heard, "hit_landed")
		check_eq(player_of(brain).current_animation, rig[1])
		check_eq(ticks_to(heard, "hit_landed"), 24, rig[1])
		body_of(brain).free()


func test_method_keys_fire_once_for_each_play():
	add_target(NEAR)
	var brain := add_fighter()
	var fired := _add_keys(brain, "atk", [0.0, 0.05, 0.4, 0.9])
	var heard := record(brain)
	await until_signal(heard, "attack_finished", 2)
	check_eq(fired, [0.0, 0.05, 0.4, 0.9, 0.0, 0.05, 0.4, 0.9])


func test_method_keys_fire_once_though_the_enemy_is_reparented_on_every_tick():
	add_target(NEAR)
	var brain := add_fighter()
	var fired := _add_keys(brain, "atk", [0.0, 0.05, 0.4, 0.9])
	var heard := record(brain)
	while heard.count("attack_finished") == 0:
		body_of(brain).reparent(add(Node3D.new()))
		await ticks(1)
	check_eq(fired, [0.0, 0.05, 0.4, 0.9])


func test_an_idle_clip_that_does_not_loop_is_looped_and_fires_its_keys_once_a_round():
	use_table({"it": {"fsm": {"stationary": true}}})
	var fired := _add_keys(add_fighter("it"), "wat", [0.0, 0.5])
	await seconds(2.8)
	check_eq(fired, [0.0, 0.5, 0.0, 0.5, 0.0, 0.5])


func test_an_immediate_method_key_may_order_its_own_enemy_about():
	add_target(NEAR)
	for order in ["refresh", "cancel_attack", "stagger", "reset", "kill"]:
		var brain := add_fighter()
		var player := player_of(brain)
		player.callback_mode_method = AnimationMixer.ANIMATION_CALLBACK_MODE_METHOD_IMMEDIATE
		var fired := _add_keys(brain, "atk", [0.2])
		brain.get_node("../Model/Notes").noted.connect(Callable(brain, order), CONNECT_ONE_SHOT)
		await until(func(): return fired.size() > 0)
		await ticks(6)
		check_eq(brain.get_phase() == "windup", order == "refresh", "attacking after " + order)
		check_eq(player.current_animation == "atk", order == "refresh", "the clip after " + order)
		check(order != "refresh" or absf(pose_of(brain) - 0.3) < 0.03, "it keeps time")
		body_of(brain).free()


func test_motion_bone_is_held_in_x_and_z_while_the_body_travels():
	use_attack({"kind": "lunge", "motion_bone": "hips"})
	add_target(Vector3(0, 0, 4))
	var brain := add_fighter("it")
	var skeleton := _add_travelling_bone(brain)
	await until_signal(record(brain), "window_closed")
	check_near(skeleton.get_bone_pose_position(0), Vector3(0, 0.6, 0), 0.02, "the bone")
	check_near(body_of(brain).position.z, 3.0, 0.05, "the body")


func test_a_motion_bone_that_the_rig_lacks_is_one_warning():
	expect_warning('motion_bone "hip"')
	use_attack({"motion_bone": "hip"})
	add_target(NEAR)
	var brain := add_fighter("it")
	var skeleton := _add_travelling_bone(brain)
	await until_signal(record(brain), "window_closed", 2)
	check_near(skeleton.get_bone_pose_position(0), Vector3(0.6, 0.6, 2.4), 0.1, "the bone")


func test_the_game_gets_the_player_back_after_the_death_clip():
	var brain := add_fighter()
	brain.kill()
	await until_signal(record(brain), "death_finished")
	check_near(pose_of(brain), 1.0, 0.001, "the corpse's pose")
	player_of(brain).play("wlk")
	await ticks(30)
	check_near(pose_of(brain), 0.5, 0.04, "the game's clip")


func _check_two_attacks(brain: EnemyBrain, length: int) -> void:
	var heard := record(brain)
	await until_signal(heard, "attack_finished", 2)
	check_eq(heard.names(), LANDED + LANDED)
	check_near(ticks_to(heard, "attack_finished"), length, 1, "the attack's ticks")


func _add_keys(brain: EnemyBrain, clip: String, times: Array) -> Array:
	return add_method_keys(brain.get_node("../Model"), player_of(brain), clip, times)


func _add_travelling_bone(brain: EnemyBrain) -> Skeleton3D:
	var model := brain.get_node("../Model")
	model.add_child(Skeleton3D.new())
	var skeleton := Skeleton3D.new()
	skeleton.name = "Bones"
	skeleton.add_bone("hips")
	model.add_child(skeleton)
	var clip := player_of(brain).get_animation("atk")
	var track := clip.add_track(Animation.TYPE_POSITION_3D)
	clip.track_set_path(track, "Bones:hips")
	clip.position_track_insert_key(track, 0.0, Vector3.ZERO)
	clip.position_track_insert_key(track, 1.0, Vector3(1, 1, 4))
	return skeleton
