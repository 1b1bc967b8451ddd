extends "res://tests/harness/probe.gd"
## The demo's own scene, played by its autopilot and by keys.

const Bestiary := preload("res://enemy/bestiary.gd")
const Keys := preload("support/keys.gd")

var demo: Node


func before_each():
	demo = add(load("res://main.tscn").instantiate())
	demo.director.seed = 2
	demo.autopilot.random.seed = 1


func test_the_autopilot_wins_three_waves_with_hits_dodges_and_every_kind():
	time_limit = 400
	var kinds := {}
	var strays := {}
	var note_kind := func(_id, enemy): kinds[enemy.current_attack().get("kind")] = true
	var watch := func(enemy): enemy.brain.attack_started.connect(note_kind.bind(enemy))
	demo.waves.enemy_added.connect(watch)
	var waves := record(demo.waves, ["wave_cleared"])
	demo.start_fight("mixed")
	var is_won := func():
		for body in get_tree().get_nodes_in_group("enemies") + [demo.player]:
			if not AABB(Vector3(-14, -0.1, -10), Vector3(28, 4, 20)).has_point(body.position):
				strays[body.name] = body.position
		return waves.count("wave_cleared") == 3
	await until(is_won, 390, "the third wave to fall")

	check_eq(demo.combat_log.kills, mixed_ids(3).size(), "kills")
	check(demo.combat_log.hits > 0, demo.combat_log.summary())
	check(demo.combat_log.dodges >= 3, demo.combat_log.summary())
	for kind in ["melee_arc", "projectile", "lob", "charge", "lunge", "leap"]:
		check(kind in kinds, "nobody tried a %s" % kind)
	check_eq(strays, {}, "those who left the arena")


func test_the_mixed_waves_hold_every_enemy():
	for id in EnemyAttackRegistry.get_enemy_ids():
		check(id in mixed_ids(), id + " is in no wave")


func test_every_fight_has_a_picture_in_the_gallery():
	var page := FileAccess.get_file_as_string("res://docs/gallery.md")
	for fight in Bestiary.fights().keys().slice(1):
		var picture := "images/gallery/%s.webp" % fight
		check(picture in page and FileAccess.file_exists("res://docs/" + picture), picture)


func test_the_player_falls_and_rises_again():
	demo.waves.start([[]])
	demo.player.take_damage(1000, Vector3.ZERO, false)
	check(not demo.player.is_alive, "it falls")
	await until(func(): return demo.player.is_alive, 4, "it to rise")
	check_eq(demo.hud.get_node("Health").value, 1.0, "the health bar")


func test_the_menu_chooses_a_fight_and_a_difficulty():
	await click("roller")
	await click("super-hard")
	var ids := get_tree().get_nodes_in_group("enemies").map(func(enemy): return enemy.stats.id)
	check_eq(ids, ["rohjade"])
	check_eq(demo.director.difficulty, "super-hard")
	await click("Play")
	check(not demo.menu.visible, "the menu closes")
	await tap(KEY_ESCAPE)
	check(demo.menu.visible, "Esc opens it again")


func test_the_menu_fits_the_window_and_leaves_half_of_it_to_the_fight():
	await ticks(2)
	var needed: Vector2 = demo.menu.get_combined_minimum_size()
	check(needed.x <= 640 and needed.y <= 720, "it needs %s" % needed)


func test_keys_move_the_player_and_a_dodge_has_a_fifth_of_a_second_of_iframes():
	demo.waves.start([[]])
	await click("Play")
	var start: Vector3 = demo.player.position
	await tap(KEY_D, 30)
	check_near(demo.player.position - start, Vector3(2.75, 0, 0), 0.3, "half a second's walk")
	Keys.press(KEY_SPACE, true)
	var invincible_ticks := 0
	for _tick in 40:
		await ticks(1)
		invincible_ticks += int(demo.player.is_invincible())
	Keys.press(KEY_SPACE, false)
	check_near(invincible_ticks, 12, 1, "ticks of i-frames")


func test_the_sword_hurts_an_enemy_once_a_swing():
	demo.waves.start([["poison_lily"]])
	await click("Play")
	var lily := get_tree().get_first_node_in_group("enemies")
	demo.player.position = lily.position + Vector3.BACK * 1.5
	await tap(KEY_J)
	await seconds(0.5)
	check_eq(lily.brain.get_health(), lily.stats.hp_base - demo.player.SWORD_DAMAGE)


func test_an_enemy_takes_the_slope_to_a_player_on_the_ledge():
	demo.player.position = Vector3(12, 1.5, -5.5)
	demo.waves.start([["lizard"]])
	await click("Play")
	var lizard := get_tree().get_first_node_in_group("enemies")
	lizard.position = Vector3(11, 0, 0)
	await until_signal(record(lizard.brain), "hit_landed", 1, 40)
	check_near(lizard.position.y, 1.5, 0.1, "the lizard's height")


func mixed_ids(waves := Bestiary.MIXED_WAVES.size()) -> Array:
	return Bestiary.MIXED_WAVES.slice(0, waves).reduce(func(ids, wave): return ids + wave, [])


func click(button_name: String):
	await ticks(2)
	var button: Button = demo.menu.find_child(button_name, true, false)
	for is_down in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_down
		event.position = button.get_global_rect().get_center()
		get_viewport().push_input(event, true)
	await ticks(2)


func tap(key: Key, held_ticks := 2):
	Keys.press(key, true)
	await ticks(held_ticks)
	Keys.press(key, false)
	await ticks(1)
