extends "res://tests/harness/duel.gd"


func test_the_defaults():
	var plain := EnemyBrain.new()
	var expected := {
		"enemy_data": null,
		"target": null,
		"target_group": "player",
		"animation_player": null,
		"clips": {},
		"projectile_scene": null,
		"muzzle": null,
		"autonomous": true,
		"can_attack": true,
		"can_stagger": true,
		"seed": 0,
		"time_scale": 1,
		"damage_scale": 1,
		"dormant": false,
		"world_mask": 1,
		"model_front": EnemyBrain.FRONT_POS_Z,
		"use_move_and_slide": false
	}
	for property in expected:
		check(property in plain, property + " exists")
		check_eq(plain.get(property), expected[property], property)
	plain.free()
	var names := ["IDLE", "CHASING", "ATTACKING", "LOAFING", "HURT", "DEAD"]
	for state in names.size():
		check_eq(ClassDB.class_get_integer_constant("EnemyBrain", names[state]), state)


func test_enemy_data_is_any_resource_and_absent_fields_have_defaults():
	duel(5)
	var script := GDScript.new()
	script.source_code = "extends Resource\nvar id := &'foe'\nvar attack_base := 4.0"
	script.reload()
	brain.enemy_data = script.new()
	await until_signal(events, "hit_landed")
	check_eq([events.args("attack_started"), target.hits[0].amount], [["swing"], 4], "the hit")
	check_eq(brain.get_max_health(), 100, "the health")


func test_target_is_chased_past_a_nearer_player_who_can_still_be_hit():
	duel(1.5)
	var chosen := add_target(Vector3(6, 0, 0))
	chosen.remove_from_group("player")
	brain.target = chosen
	await until_signal(events, "strike_started")
	check_eq(brain.get_target(), chosen, "the target")
	target.position = chosen.position + Vector3(0, 0, 0.5)
	await until_signal(events, "attack_finished")
	check_eq([chosen.hits.size(), target.hits.size()], [1, 1], "the hits")
	chosen.free()
	check_eq(brain.target, null, "the property, once its node is freed")


func test_target_group_picks_its_nearest_living_member():
	duel(1.5)
	var villagers := [4, 6, 8].map(func(x): return add_target(Vector3(x, 0, 0)))
	for villager in villagers:
		villager.add_to_group("villagers")
	villagers[0].is_alive = false
	brain.target_group = "villagers"
	await until_state(EnemyBrain.CHASING)
	check_eq(brain.get_target(), villagers[1], "the target")


func test_a_brain_that_is_not_autonomous_only_aims_and_attacks_when_told():
	duel(1.5)
	brain.autonomous = false
	target.position = Vector3(1.5, 0, 0)
	check_eq(await metres_in(3), 0.0, "the way that it moves")
	check_eq(events.events, [], "the signals")
	check(brain.start_attack(), "the attack starts")
	await until_signal(events, "attack_finished")
	check_eq([target.hits.size(), brain.get_state()], [1, EnemyBrain.IDLE], "hits and state")
	check_near(body.position, Vector3.ZERO, 0.001, "the place")


func test_without_can_attack_it_still_walks():
	duel(5)
	brain.can_attack = false
	await seconds(4)
	check_between(body.position.distance_to(target.position), 0.95, 2.01, "the distance")
	check_eq(events.count("attack_started"), 0, "the attacks")
	brain.can_attack = true
	await until_signal(events, "attack_started", 1, 0.1)


func test_without_can_stagger_a_hit_hurts_but_does_not_interrupt():
	duel()
	brain.can_stagger = false
	await until_signal(events, "strike_started")
	brain.take_hit(10)
	await until_signal(events, "attack_finished")
	check_eq([brain.get_health(), target.hits.size()], [90, 1], "health and hits")


func test_the_seed_decides_the_picks_and_godots_own_numbers_are_not_drawn():
	duel(1.5, {"attacks": [{"id": "a"}, {"id": "b"}]})
	await ticks(1)
	seed(5)
	var next := randi()
	seed(5)
	var runs := [7, 7, 8].map(picks_with_seed)
	check_eq(runs[0], runs[1], "the picks with the same seed")
	check(runs[0] != runs[2], "another seed picks otherwise")
	await seconds(6)
	check_eq(randi(), next, "Godot's next random number")


func picks_with_seed(value: int) -> String:
	brain.seed = value
	brain.reset()
	var picks := ""
	for _pick in 32:
		brain.start_attack()
		picks += brain.get_attack_id()
		brain.cancel_attack()
	return picks


func test_time_scale_slows_the_attack():
	duel()
	brain.time_scale = 0.5
	await until_signal(events, "hit_landed")
	check_near(seconds_between("attack_started", "hit_landed"), 2.1, 1.1 * TICK, "the hit time")
	check_near(shown_share(), 0.35, 0.03, "the pose")


func test_time_scale_0_pauses_the_enemy_and_its_clip_and_cancels_nothing():
	duel()
	await until_signal(events, "strike_started")
	await seconds(0.2)
	brain.time_scale = 0
	await ticks(2)
	var pose := shown_share()
	await seconds(2)
	check_eq([brain.get_phase(), shown_share()], ["windup", pose], "the phase and the pose")
	brain.time_scale = 1
	await until_signal(events, "hit_landed", 1, 0.2)


func test_a_released_shot_and_the_death_clip_ignore_time_scale():
	duel(8, {"attacks": [{"kind": "projectile", "max_range": 10}]})
	await until_signal(events, "shot_released")
	brain.time_scale = 0
	await until_signal(events, "hit_landed", 1, 0.8)
	brain.kill()
	await until_signal(events, "death_finished", 1, 1.1)
	check_near(shown_share(), 1.0, 0.04, "the pose")


func test_damage_scale_applies_before_rounding():
	duel(1.5, {"attacks": [{"damage_mult": 0.5}]}, {"attack_base": 5})
	brain.damage_scale = 3
	await until_signal(events, "hit_landed")
	check_eq(target.hits[0].amount, 8, "the damage")


func test_a_dormant_enemy_waits_for_reveal_and_then_makes_its_entrance():
	duel(1.5, {"fsm": {"spawn_clip": "stt"}}, {}, CLIPS.merged({"stt": 1.0}))
	brain.dormant = true
	check_eq(await metres_in(2), 0.0, "the way that it moves")
	check_eq([brain.take_hit(10), brain.get_health(), events.events], [0, 100, []], "dormant")
	var revealed := events.now()
	brain.reveal(0.5)
	await seconds(1)
	check_eq([shown_clip(), brain.dormant], ["stt", false], "the clip and the property")
	await until_signal(events, "attack_started")
	check_near((events.tick("attack_started") - revealed) * TICK, 1.5, 3 * TICK, "the wait")


func test_world_mask_says_what_is_a_wall():
	duel(6, {"attacks": [{"kind": "projectile", "max_range": 10}], "fsm": {"stationary": true}})
	add_wall(Vector3(0, 2, 3), Vector3(10, 4, 0.2)).collision_layer = 0b100
	await until_signal(events, "shot_ended")
	brain.world_mask = 0b101
	await until_signal(events, "shot_ended", 2)
	check_eq(events.all("shot_ended").map(func(event): return event.args[1]), ["contact", "wall"])


func test_model_front_is_the_axis_that_faces_the_target():
	duel()
	target.position = Vector3(1.5, 0, 0)
	brain.model_front = EnemyBrain.FRONT_NEG_Z
	await until_signal(events, "hit_landed")
	check_near(-body.basis.z, Vector3.RIGHT, 0.01, "the body's -Z")


func test_projectile_scene_flies_from_the_muzzle_and_goes_with_the_shot():
	duel(8, {"attacks": [{"kind": "projectile", "max_range": 10}]})
	var look := Node3D.new()
	look.add_to_group("arrows", true)
	brain.projectile_scene = PackedScene.new()
	brain.projectile_scene.pack(look)
	look.free()
	var muzzle := Marker3D.new()
	muzzle.position = Vector3(0.2, 1.6, 0.5)
	body.add_child(muzzle)
	brain.muzzle = muzzle
	await until_signal(events, "shot_released")
	check_near(events.args("shot_released")[0], muzzle.global_position, 0.01, "the start")
	await seconds(0.3)
	if check_eq(arrows_in_sight().size(), 1, "the arrows"):
		check_near(arrows_in_sight()[0].global_position.z, 3.5, 0.4, "the arrow's place")
	await until_signal(events, "hit_landed")
	await ticks(2)
	check_eq(arrows_in_sight(), [], "the arrows afterwards")


func arrows_in_sight() -> Array:
	var arrows := get_tree().get_nodes_in_group("arrows")
	return arrows.filter(func(arrow): return arrow.is_visible_in_tree())
