extends "../conditions/support/duel.gd"
## A brief change of `speed_scale`, as for a hit-stop, lasts only as long as it is set.

const Rigs := preload("support/rigs.gd")


func test_an_attack_follows_the_speed_from_any_phase():
	add_target(NEAR)
	for has_tree in [false, true]:
		for start in ["attack_started", "strike_started", "window_opened"]:
			for speed in [0.05, 1.5]:
				var brain := add_fighter()
				if has_tree:
					Rigs.add_tree(player_of(brain), Rigs.machine(["wat", "wlk", "atk"]))
				var heard := record(brain)
				await until_signal(heard, start)
				await _change_speed(brain, speed)
				await until_signal(heard, "window_closed")
				check_near(pose_of(brain), 0.6, 0.02, "the pose as the window closes")
				await until_signal(heard, "attack_finished")
				var length := ticks_to(heard, "attack_finished")
				# A telegraph's hold is in seconds of the fight, not of a clip.
				var added: float = 0 if start == "attack_started" else 6 * (1 - speed)
				check_near(length, 72 + added, 1, "ticks at %s from %s" % [speed, start])
				body_of(brain).free()


func test_an_attack_that_begins_in_slow_motion_ends_on_time():
	add_target(NEAR)
	var brain := add_fighter()
	var heard := record(brain)
	await _change_speed(brain, 0.05)
	check_eq(heard.count("attack_started"), 1, "attacks begun")
	await until_signal(heard, "attack_finished")
	check_between(ticks_to(heard, "attack_finished"), 71, 79, "the attack's ticks")


func test_a_death_that_begins_in_slow_motion_ends_on_time():
	var brain := add_fighter()
	var heard := record(brain)
	await ticks(2)
	player_of(brain).speed_scale = 0.05
	brain.kill()
	await _change_speed(brain, 0.05)
	await until_signal(heard, "death_finished")
	check_near(heard.tick("death_finished") - heard.tick("died"), 66, 1, "the death's ticks")


func test_a_rig_that_was_stopped_catches_up_with_its_attack():
	add_target(NEAR)
	var brain := add_fighter()
	await until_phase(brain, "windup")
	await _change_speed(brain, 0)
	await until_phase(brain, "active")
	check_near(pose_of(brain), 0.4, 0.02, "the pose at the hit")


func _change_speed(brain: EnemyBrain, speed: float) -> void:
	player_of(brain).speed_scale = speed
	await ticks(6)
	player_of(brain).speed_scale = 1
