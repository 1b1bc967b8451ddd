extends "res://tests/harness/maker_probe.gd"
## The "Make Enemy" form, and the enemies that it writes.

const Build2D := preload("res://tests/harness/build_2d.gd")
const Scenes := preload("res://tests/probes/room/support/scenes.gd")


func test_a_model_gets_its_clips_a_fitting_shape_and_a_window_on_its_swing():
	await open_form(SWORDSMAN)
	var shown := ["Idle", "Walk", "Run", "Hurt", "Death", "Attack 1"].map(
		func(it): return find(it).text
	)
	check_eq(shown, ["Idle", "Walk", "Run", "Hit", "Death", "Attack"], "the guesses")
	check_eq(DirAccess.get_files_at(folder).size(), 0, "the files before Make")
	await press("Make")
	var swing: Dictionary = entry_of("swordsman").attacks[0]
	# The rig's generator brings the sword down between 0.45 and 0.65 of the clip.
	check_between(swing.windup_frac, 0.35, 0.55, "windup_frac")
	check_between(swing.damage_end_frac, 0.5, 0.7, "damage_end_frac")
	check_between(swing.hit_reach, 1.1, 2.0, "hit_reach")
	var body: Node = load(made[0]).instantiate()
	var shape: CapsuleShape3D = body.get_node("CollisionShape3D").shape
	check_between(shape.height, 1.6, 2.1, "the height")
	check_between(shape.radius, 0.25, 0.6, "the radius")
	body.free()
	await fight_made()


func test_every_preset_makes_an_enemy_that_lands_a_hit():
	time_limit = 900
	await open_form(SWORDSMAN)
	var presets := form.maker.native.presets()
	check(presets.size() > 25, "the presets are listed")
	for preset in presets:
		await choose("Preset", preset.name)
		set_name_to(preset.name)
		await press("Make")
		# These wait to be walked up to.
		await fight_made(1.4 if preset.name in ["box_mimic", "poison_lily"] else 6.0)


func test_a_correction_a_height_and_a_turn_are_written():
	await open_form("res://models/duelist.glb")
	await choose("Idle", "block")
	await choose("Attack 1", "thrust")
	await choose("Attack 2", "(none)")
	await choose("Attack 3", "(none)")
	await choose("Preset", "brute")
	var reach: float = form.maker.plan().attacks[0].hit_reach
	find("Size").value *= 2
	await press("Make")
	var entry := entry_of("duelist")
	check_eq([entry.archetype, entry.clips.wat], ["brute", "block"], "the preset and the idle")
	check_eq(entry.attacks.map(func(it): return it.clip), ["thrust"], "the attacks")
	check_near(entry.attacks[0].hit_reach, reach * 2, 0.03, "the reach")
	await press("Turned")
	set_name_to("turned")
	await press("Make")
	var body: Node = load(made[0]).instantiate()
	check_near(body.get_node("Model").scale.y, 2, 0.01, "the model's scale")
	check_eq(body.get_node("EnemyBrain").model_front, EnemyBrain.FRONT_NEG_Z, "model_front")
	body.free()


func test_what_is_not_found_is_flagged():
	Scenes.save(Scenes.tentacle(), folder + "/arm.tscn")
	await open_form(folder + "/arm.tscn")
	var notes := ["Idle", "Walk", "Hurt", "Death", "Attack 1"].map(
		func(it): return find(it + " note").text
	)
	check_eq(notes, ["", "Not found", "Not found", "Not found", "Not found"], "the notes")
	await open_form(SWORDSMAN)
	await choose("Attack 1", "Idle")
	check("No blow seen" in find("Attack 1 note").text, "a clip with no swing")


func test_nothing_is_replaced_unasked_and_the_table_keeps_its_comments():
	var table := '﻿{\r\n  // Mine.\r\n  "Enemies": {\r\n    "swordsman": {},\r\n  },\r\n}\r\n'
	write_file(folder.get_file() + "/table.json", table)
	var before := FileAccess.get_file_as_bytes(folder + "/table.json")
	await open_form(SWORDSMAN)
	await press("Make")
	await press("Make")
	find("Name").text_submitted.emit("swordsman")
	check("the entry “swordsman”" in find("Outcome").text, "the question")
	check(
		made.is_empty() and FileAccess.get_file_as_bytes(folder + "/table.json") == before,
		"nothing is written"
	)
	await press("Replace")
	check(
		"// Mine.\r\n" in text_of("table.json") and "soldier" in text_of("table.json"), "the table"
	)

	await open_form(SWORDSMAN)
	set_name_to("Swordsman")
	await press("Make")
	check("scenes/swordsman.tscn" in find("Outcome").text, "another id with the same file's name")


func test_a_name_stays_text():
	var id := 'Sir "É" [1] %s \\ ../攻'
	await open_form(SWORDSMAN)
	set_name_to(id)
	await press("Make")
	check_eq(
		made.map(func(it): return it.get_base_dir().get_file()), ["scenes", "stats"], "the folders"
	)
	check_eq(load(made[1]).id, id, "the id")
	check_eq((await fight_made()).args("attack_started")[0], "attack", "its own attack")


func test_a_write_that_fails_leaves_nothing_behind():
	await open_form(SWORDSMAN)
	write_file(folder.get_file() + "/stats", "A file, where the folder should be.")
	await press("Make")
	check(
		"Nothing was written" in find("Outcome").text and "stats" in find("Outcome").text,
		"the cause"
	)
	check_eq([text_of("scenes/swordsman.tscn"), text_of("table.json")], ["", ""], "the files")


func test_what_cannot_be_used_is_refused_with_the_cause():
	var causes := {
		"res://examples/stock_rig/swordsman.tscn": "is an enemy already",
		"res://ui/hud.tscn": "no 3D root",
		"res://ui/theme.tres": "cannot be loaded as",
	}
	for path in causes:
		await open_form(path)
		check(find("Make").disabled and causes[path] in find("Outcome").text, path)
	write_file(folder.get_file() + "/table.json", '{\n"enemies": ]')
	await open_form(SWORDSMAN)
	check(find("Make").disabled and "table.json:2:" in find("Outcome").text, "a broken table")


func test_a_scene_that_is_a_character_already_is_inherited():
	await open_form("res://examples/shared/hero.tscn")
	await press("Make")
	var body: Node = load(made[0]).instantiate()
	check(body.has_node("Health") and body.has_node("EnemyBrain"), "its own nodes, and a brain")
	check_eq(body.find_children("", "CollisionShape3D").size(), 1, "its shapes")
	body.free()


func test_sprite_frames_make_a_guard_that_hits():
	await open_form("res://platformer/art/officer.tres")
	check_eq(find("Attack 1").text, "attack", "the guess")
	set_name_to("officer")
	await press("Make")
	check("Already there" in find("Outcome").text, "a built-in logic is not replaced unasked")
	set_name_to("pikeman")
	await press("Make")
	var strike: Dictionary = JSON.parse_string(text_of("logics.json")).logics.pikeman.attacks[0]
	check_between(strike.active_frames[0], 3, 4, "the first active frame")
	check(EnemyAttackRegistry.load_logics(folder + "/logics.json"), "the logics load")
	add(Build2D.slab(-20, 20, 0))
	add(Build2D.player(Vector2(2, 0)))
	var guard: Node = add(load(made[0]).instantiate())
	await until_signal(record(guard.get_node("EnemyBrain2D"), ["hit_landed"]), "hit_landed")
	check_near(guard.position.y, 0, 1, "its feet")
	check_between(
		guard.get_node("CollisionShape2D").shape.size.x, 10, 20, "its width, with no sword"
	)


func test_the_room_makes_a_first_enemy_and_opens_on_it():
	await open_room(null, folder + "/stats", "")
	await press("Dialog/Make an enemy")
	check_layout("the form")
	await tap(KEY_ESCAPE)
	await press("Dialog/Make an enemy")
	await choose("NewEnemy/Model", "models/wolf.glb")
	await press("NewEnemy/Make")
	check_eq(room.workshop.sheet.stats.id, "wolf", "the enemy in the room")
	check(not arena.has_stand_in(), "it has its model, which is not in the models' folder")
	check_eq(room.session.overview.problems, [], "the problems")
	await logged("hits for")

	await enter("hit_reach", "3")
	await press("New enemy")
	await press("Dialog/Save")
	await choose("NewEnemy/Model", "A stand-in, with no model")
	await press("NewEnemy/Make")
	check('"hit_reach": 3' in saved() and '"enemy"' in saved(), "the edit, and the second enemy")
	await logged("hits for")
