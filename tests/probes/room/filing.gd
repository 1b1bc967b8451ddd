extends "res://tests/harness/room_probe.gd"
## No work is lost: not the designer's, and not that of whoever else writes the file.

const THEIRS := {"enemies": {"one": {"attacks": [{"hit_reach": 7}]}}}


func test_a_file_that_changed_on_disk_is_not_overwritten():
	await _edit()
	write_file("table.json", THEIRS)
	var theirs := saved()
	await press("Save")
	await press("Dialog/Cancel")
	check_eq([saved(), _reach()], [theirs, 3.0], "the file, and the edit")

	await press("Save")
	await press("Dialog/Save mine as a copy")
	check('"hit_reach": 3' in FileAccess.get_file_as_string(scratch_folder + "/table.copy1.json"))
	await press("Dialog/Open the changed table")
	check_eq([saved(), _reach()], [theirs, 7.0], "the file, and the table in play")


func test_with_no_edits_it_follows_the_file():
	await open_one({"attacks": [{}]})
	write_file("table.json", THEIRS)
	await until(func(): return find("hit_reach/Entry").text == "7", 2)


func test_closing_asks_before_it_drops_edits():
	await _edit()
	check(not get_tree().auto_accept_quit, "the window does not close by itself")
	get_tree().root.propagate_notification(NOTIFICATION_WM_CLOSE_REQUEST)
	await settle()
	check_layout("the question")
	await tap(KEY_Z | KEY_MASK_CMD_OR_CTRL)
	await press("Dialog/Cancel")
	check_eq(_reach(), 3, "the edit, which no key reached during the question")

	await tap(KEY_ESCAPE)
	check(find("Dialog") == null and _reach() == 3, "the index keeps the edit")
	await tap(KEY_ESCAPE)
	await press("Dialog/Save")
	check('"hit_reach": 3' in saved(), "it is saved on the way out")


func test_a_save_that_fails_says_why_and_keeps_the_edits():
	await _edit()
	FileAccess.set_unix_permissions(table_path, FileAccess.UNIX_READ_OWNER)
	await press("Save")
	check(_says("read-only") and room.session.is_unsaved(), "the cause is given")


func test_a_project_with_no_table_is_offered_a_starter():
	await open_room(null)
	check(not FileAccess.file_exists(table_path), "nothing is written unasked")
	await press("Dialog/Create a starter table")
	check_eq(JSON.parse_string(saved()).enemies.size(), 25, "entries, one for each .tres")
	check_eq(room.session.overview.problems, [], "its problems")
	await press("lizard")
	await logged("swing hits")


func test_an_empty_project_gets_an_example_on_a_stand_in():
	await open_room(null, "res://nowhere", "res://nowhere")
	await press("Dialog/Create a starter table")
	await press("example")
	check(arena.brain.get_parent().has_node("Figure"), "the stand-in is there")
	await logged("swing hits")


func test_a_broken_table_is_explained_and_left_alone():
	await open_room('{\n"enemies": ]', "", "")
	check(_says("table.json:2:"), "the place is given")
	await tap(KEY_S | KEY_MASK_CMD_OR_CTRL)
	check_eq(saved(), '{\n"enemies": ]', "the file")
	write_file("table.json", THEIRS)
	await press("Dialog/Try again")
	check(find("one") != null, "the mended table opens")


func test_the_game_gets_its_own_table_and_window_back():
	use_table({"one": {"attacks": [{"hit_reach": 9}]}})
	var mode := get_window().content_scale_mode
	await _edit()
	room.free()
	check_eq(_reach(), 9, "hit_reach")
	check(get_tree().auto_accept_quit and get_window().content_scale_mode == mode, "the window")


func _edit():
	await open_one({"attacks": [{"hit_reach": 2}]})
	await enter("hit_reach", "3")


func _reach() -> float:
	return EnemyAttackRegistry.get_attacks("one")[0].hit_reach


func _says(part: String) -> bool:
	return find("Dialog") != null and part in find("Dialog").question()
