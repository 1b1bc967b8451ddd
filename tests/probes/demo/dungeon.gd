extends "res://tests/harness/probe.gd"
## The dungeon demo, as its autopilot plays it and by the keys.

const Keys := preload("support/keys.gd")

var scene: Node


func before_each():
	scene = load("res://dungeon/dungeon.tscn").instantiate()
	scene.fight_seed = 4
	add(scene)


func test_the_autopilot_beats_the_duel_and_the_boss_and_no_one_enters_a_wall():
	time_limit = 400
	var ending := record(scene, ["finished"])
	var walls: TileMapLayer = scene.get_node("Room/Walls")
	var seen := {}
	var in_walls := []
	while ending.events.is_empty():
		await ticks(3)
		for brain in scene.find_children("Brain", "", true, false):
			seen[brain.enemy_data.id] = true
			seen[brain.get_boss_phase()] = true
			if walls.get_cell_source_id(walls.local_to_map(brain.get_parent().position)) >= 0:
				in_walls.append(brain.enemy_data.id)
	check_eq(ending.args("finished"), [true])
	check_eq(in_walls, [])
	for one in ["swordsman", "archer", "hound", "desperate", "cinder", "furnace", "meltdown"]:
		check(one in seen, one)


func test_the_keys_walk_strike_and_block():
	scene.get_node("Autopilot").free()
	scene.set_process_unhandled_input(false)
	scene.get_node("Controls").set_physics_process(true)
	for fighter in ["Mage", "Squire", "Swordsman"]:
		scene.get_node("%Fighters/" + fighter).free()
	var archer := record(scene.get_node("%Fighters/Archer/Brain"))
	Keys.press(KEY_L, true)
	await until_signal(archer, "hit_blocked")
	Keys.press(KEY_L, false)
	scene.knight.position.x = 0
	Keys.press(KEY_W, true)
	await until(func(): return scene.knight.position.y < -80, 5, "his arrival")
	Keys.press(KEY_W, false)
	Keys.press(KEY_J, true)
	await until_signal(archer, "died")
	Keys.press(KEY_J, false)
