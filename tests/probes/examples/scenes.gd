extends "res://tests/harness/probe.gd"
## The worked examples, as their scenes have them.


func test_stock_rig_plays_each_clip_by_its_stock_name():
	var level := _open("stock_rig")
	var clips: AnimationPlayer = level.get_node("Swordsman/Model/AnimationPlayer")
	var played := {}
	clips.animation_started.connect(func(clip): played[String(clip)] = true)
	await until(func(): return not level.has_node("Swordsman"), 40, "the swordsman's end")
	played.sort()
	check_eq(played.keys(), ["Attack", "Death", "Hit", "Idle", "Run", "Walk"])
	await _close(level)


func test_stock_rig_hits_reach_the_health_component_with_their_sounds():
	var level := _open("stock_rig")
	var health := level.get_node("Hero/Health")
	level.get_node("Hero").set_physics_process(false)
	var heard := record(level.get_node("EnemyDirector"))
	for soldier in [level.get_node("Swordsman"), level.get_node("Archer")]:
		var sounded := []
		soldier.brain.window_opened.connect(func(_id): sounded.append(soldier.weapon_sound.playing))
		await until_signal(record(soldier.brain), "hit_landed")
		check(sounded.back(), "%s's weapon sounds" % soldier.name)
	var damage: Array = heard.all("hit_landed").map(func(event): return event.args[2].damage)
	check(10 in damage and 6 in damage, "both have hit")
	check_eq(health.points, damage.reduce(func(left, lost): return left - lost, health.most))
	await _close(level)


func test_stock_rig_arrows_leave_the_bow_and_go_with_the_shot():
	var level := _open("stock_rig")
	var archer := level.get_node("Archer")
	var heard := record(archer.brain)
	await until_signal(heard, "shot_released")
	var arrow: Node3D = get_tree().get_first_node_in_group("arrows")
	check_near(arrow.global_position, archer.get_node("Muzzle").global_position, 0.3, "the arrow")
	await until_signal(heard, "shot_ended")
	check(not is_instance_valid(arrow), "the arrow is gone")
	await until(func(): return not get_tree().has_group("enemies"), 60, "the hero to win")
	await _close(level)


func test_enemy_base_keeps_health_and_drops_while_the_brain_fights():
	var level := _open("enemy_base")
	var wolf := level.get_node("Wolf")
	level.get_node("Hero").set_physics_process(false)
	var heard := record(wolf.brain)
	await until_signal(heard, "hit_landed")
	check_eq(heard.args("attack_started"), ["bite"])
	check(level.get_node("Hero/Health").points < 200, "the hero is hurt")
	wolf.take_damage(15)
	check_eq([wolf.health, wolf.brain.get_state()], [25.0, EnemyBrain.HURT])
	level.get_node("Hero").set_physics_process(true)
	await until(func(): return not get_tree().has_group("enemies"), 60, "the hero to win")
	check_eq(get_tree().get_node_count_in_group("drops"), 2)
	await until(func(): return not level.has_node("Wolf") and not level.has_node("Lizard"))


func test_enemy_base_statuses_reach_the_brain_and_wear_off():
	var level := _open("enemy_base")
	level.get_node("Hero").set_physics_process(false)
	var wolf := level.get_node("Wolf")
	var heard := record(wolf.brain)
	wolf.apply_status_effect("stun", 8)
	await seconds(7.9)
	check_eq(heard.count("attack_started"), 0)
	await until_signal(heard, "attack_started")
	wolf.apply_status_effect("freeze", 1)
	wolf.apply_status_effect("poison", 1)
	await until_signal(heard, "strike_started")
	check_near(heard.tick("strike_started") - heard.tick("attack_started"), 27 + 60, 2, "the ticks")
	check_near(wolf.health, 36, 0.1, "its health")


func test_own_code_walks_its_beat_and_attacks_only_when_it_says():
	var level := _open("own_code")
	var sentry := level.get_node("Sentry")
	var hero := level.get_node("Hero")
	hero.set_physics_process(false)
	hero.position = Vector3(-7.5, 0, 4.5)
	var heard := record(sentry.brain)
	await until(func(): return sentry.position.distance_to(sentry.beat[1]) < 0.3, 10, "its post")
	check_eq(heard.events, [])
	check_eq(sentry.clips.current_animation, "Walk")
	hero.position = sentry.position + Vector3(3, 0, 1)
	await until_signal(heard, "attack_finished", 2)
	check_eq(heard.all("attack_started").map(func(event): return event.args[0]), ["dash", "slash"])
	check_eq(hero.health.points, 200 - 10 - 15)
	await ticks(2)
	check_eq(sentry.clips.current_animation, "Walk")
	hero.set_physics_process(true)
	await until(func(): return not is_instance_valid(level.get_node_or_null("Sentry")), 90, "a win")


func _open(example: String) -> Node:
	return add(load("res://examples/%s/level.tscn" % example).instantiate())


## The audio thread lets go of a sound in its own time, and one that it holds at exit is a leak.
func _close(level: Node) -> void:
	level.free()
	OS.delay_msec(250)
	await ticks(2)
