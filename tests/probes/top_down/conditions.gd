extends "res://tests/harness/probe_top_down.gd"
## What a game may do to a top-down enemy in the middle of a step, and levels that come and go.

const ARCHER := {"attacks": [{"kind": "projectile", "max_range": 12, "projectile_speed": 3}]}


func test_a_handler_of_its_sprite_may_give_it_any_order():
	add_player(Vector2(0, 2))
	for signal_name in ["frame_changed", "animation_changed"]:
		var brain := add_foe()
		var orders := [brain.refresh, brain.take_hit.bind(1), brain.reset, brain.kill]
		var give := func(): return orders and orders.pop_front().call()
		brain.get_node("../Sprite").connect(signal_name, give)
		await until(func(): return brain.get_state() == brain.DEAD, 20, signal_name)
		await seconds(1.5)
		check_eq(brain.get_node("../Sprite").animation, "ded")


func test_it_fights_on_when_its_sprite_is_freed_and_takes_new_frames_on_refresh():
	var brain := add_foe()
	var other := add_foe(Vector2(3, 0))
	add_player(Vector2(0, 2))
	await seconds(0.5)
	brain.get_node("../Sprite").free()
	other.get_node("../Sprite").sprite_frames = Above.frames({"idle": 1.0, "attack": 0.5})
	other.refresh()
	var events := record(brain)
	await other.window_opened
	check_eq(other.get_node("../Sprite").animation, "attack")
	await until_signal(events, "hit_landed")


func test_its_level_is_freed_with_shots_and_words_in_the_air_and_a_3d_one_follows():
	var brain := add_foe(Vector2.ZERO, ARCHER, {"debug_explain": true})
	add_player(Vector2(0, 9))
	await brain.shot_released
	brain.get_director().debug_draw = true
	await ticks(5)
	home.free()
	add_floor()
	add_target(Vector3(0, 0, 3))
	var spatial := add_enemy("foe")
	await until_signal(record(spatial), "hit_landed")
	spatial.get_parent().free()
	home = add(Node2D.new())
	add_player(Vector2(0, 3))
	await until_signal(record(add_foe()), "hit_landed")


func test_in_a_pool_it_takes_new_stats_beside_others_that_fight():
	add_foe(Vector2(20, 0))
	var brain := add_foe()
	var body := brain.get_parent()
	await ticks(2)
	home.remove_child(body)
	brain.enemy_data = brain.enemy_data.duplicate()
	brain.enemy_data.hp_base = 77
	brain.reset()
	check_eq(brain.get_health(), 77, "its health")
	home.add_child(body)
	add_player(Vector2(0, 2))
	await until_signal(record(brain), "hit_landed")


func test_a_flyer_and_a_blow_with_a_height_reach_a_player_with_no_shape():
	var player := Node2D.new()
	player.add_to_group("player")
	player.position = Vector2(0, 4) * METRE
	home.add_child(player)
	var entry := {"archetype": "flyer", "attacks": [{"aim": "target", "hit_height": 0.1}]}
	await until_signal(record(add_foe(Vector2.ZERO, entry)), "hit_landed")


func test_a_targets_own_radius_is_in_pixels():
	var script := GDScript.new()
	script.source_code = "extends Node2D\nvar collision_radius := 0.0\n"
	script.reload()
	var player: Node2D = script.new()
	player.add_to_group("player")
	player.position = Vector2(0, 5) * METRE
	home.add_child(player)
	var brain := add_foe(Vector2.ZERO, {"attacks": [{"hit_reach": 2}]}, {"autonomous": false})
	var events := record(brain)
	for metres in [2.9, 3.1]:
		player.collision_radius = metres * METRE
		brain.start_attack()
		await brain.attack_finished
		check_eq(events.count("hit_landed"), int(metres > 3))
