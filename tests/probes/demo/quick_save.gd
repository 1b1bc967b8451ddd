extends "res://tests/harness/probe.gd"
## F5 and F9 in the demo's scenes.

const QuickSave := preload("res://quick_save.gd")


func before_each():
	QuickSave.folder = scratch_folder
	for file in DirAccess.get_files_at(scratch_folder):
		if file.ends_with(".save"):
			DirAccess.remove_absolute(scratch_folder.path_join(file))


func test_the_arena_goes_back_to_the_saved_wave():
	var arena := await _open("res://main.tscn")
	arena.close_menu(true)
	await until(func(): return arena.waves.capture().fallen.size() == 1, 60, "a death")
	await _save_and_load(20)


func test_the_duel_gets_back_its_hounds_and_loses_its_dead():
	var duel := await _open("res://duel/duel.tscn")
	duel.get_node("Fighters/Archer/EnemyBrain").set_health(0)
	duel.get_node("Fighters/Mage/EnemyBrain").start_attack("summon")
	await until(func(): return duel.has_node("Fighters/Hound_1"), 10, "a hound")
	await _save_and_load(5)
	check(get_tree().current_scene.has_node("Fighters/Hound_1/Plate"), "the hound has its bar")
	check(not get_tree().current_scene.has_node("Fighters/Archer"), "the archer is gone")


func test_the_boss_is_back_in_its_phase_and_looks_it():
	var fight := await _open("res://boss/boss.tscn")
	fight.boss.set_health(2000)
	await until(func(): return fight.boss.get_boss_phase() == "furnace", 20, "the second phase")
	await seconds(4)
	await _save_and_load(3)
	check_eq(get_tree().current_scene.boss.get_boss_phase(), "furnace")
	check(get_tree().current_scene.boss.get_node("../Glow").visible, "its glow")


func test_a_load_with_no_save_says_so():
	var duel := await _open("res://duel/duel.tscn")
	var lines := record(duel.quick_save, ["reported"])
	await _press("quick_load")
	check("no save" in lines.args("reported")[0], "the message")


func _open(path: String) -> Node:
	# Or the arena would read the probe's command line.
	load("res://main.gd")._has_started = true
	get_tree().current_scene = null
	get_tree().change_scene_to_file(path)
	await get_tree().scene_changed
	await ticks(2)
	return get_tree().current_scene


func _save_and_load(seconds_between: float) -> void:
	get_tree().paused = true
	await ticks(2)
	var saved := _facts()
	get_tree().current_scene.quick_save.save_game()
	get_tree().paused = false
	await seconds(seconds_between)
	check(_facts() != saved, "the fight has gone on")
	get_tree().paused = true
	get_tree().current_scene.quick_save.process_mode = Node.PROCESS_MODE_ALWAYS
	await _press("quick_load")
	check_eq(_facts(), saved)
	get_tree().paused = false


func _press(action: String) -> void:
	var event := InputEventAction.new()
	event.action = action
	event.pressed = true
	get_viewport().push_input(event)
	await ticks(4)


func _facts() -> Array:
	var player := get_tree().get_first_node_in_group("player")
	var facts := [str(player.position, player.health)]
	for brain in get_tree().current_scene.find_children("", "EnemyBrain", true, false):
		if brain.get_state() != EnemyBrain.DEAD:
			var doing := [brain.get_attack_id(), brain.get_phase(), brain.get_health()]
			facts.append(str(brain.state_id, brain.get_parent().position, doing))
	facts.sort()
	return facts
