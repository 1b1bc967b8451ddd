extends "res://tests/harness/maker_probe.gd"
## Whole enemies in the room: their stats, clips, copies, presets and company.

const UNDO := KEY_Z | KEY_MASK_CMD_OR_CTRL
const SCRIPT_PATH := "res://addons/enemy_attacks/enemy_brain_stats.gd"
const SCRIPT := '[ext_resource type="Script" path="%s" id="1"]' % SCRIPT_PATH
const STATS := (
	'[gd_resource type="Resource" format=3 uid="uid://c8y2kq1x7w3ab"]\r\n\r\n%s\r\n\r\n' % SCRIPT
	+ '[resource]\r\nscript = ExtResource("1")\r\nid = "orc"\r\nmodel_id = "duelist"\r\n'
	+ 'resource_name = "a\r\nhp_base = 1"\r\nhp_base = 50 ; Tough.\r\n'
)
const SCENE := (
	"""[gd_scene format=3]
%s
[ext_resource type="PackedScene" path="res://models/wolf.glb" id="2"]
[sub_resource type="Resource" id="inner"]
script = ExtResource("1")
id = "hound"
attack_base = 7

[node name="Hound" type="CharacterBody3D"]
[node name="Model" parent="." instance=ExtResource("2")]
[node name="EnemyBrain" type="EnemyBrain" parent="."]
enemy_data = SubResource("inner")
"""
	% SCRIPT
)
const TABLE := {
	"enemies":
	{
		"orc": {"archetype": "soldier", "stats": {"hp_base": 50}, "attacks": [{"clip": "cut"}]},
		"hound": {"attacks": [{"id": "bite"}]},
	}
}


func test_a_stat_applies_at_once_and_is_saved_into_its_file_alone():
	await _open("orc")
	await enter("hp_base", "80")
	await enter("attack_base", "23")
	await ticks(2)
	check_eq(arena.brain.get_max_health(), 80, "its health")
	await logged("hits for 23")
	check_eq(text_of("stats/orc.tres"), STATS, "the file, until it is saved")
	await press("Save")
	var expected := STATS.replace("= 50", "= 80") + "attack_base = 23\r\n"
	check_eq(text_of("stats/orc.tres"), expected, "the file")
	check('"hp_base": 80' in saved() and not room.session.is_unsaved(), "the entry's copy")
	await tap(UNDO)
	await tap(UNDO)
	await press("Save")
	check_eq(text_of("stats/orc.tres"), STATS + "attack_base = 10\r\n", "the file, after undo")


func test_a_stats_slider_is_one_step_and_a_bad_value_is_refused():
	await _open("orc")
	var slider := find("move_speed/Slider")
	await drag(slider, [0.3, 0.5, 1.0].map(func(share): return slider.size * Vector2(share, 0.5)))
	check_eq(arena.brain.enemy_data.move_speed, 30.0, "move_speed")
	await tap(UNDO)
	for bad in ["-3", "1.5", "many"]:
		await enter("hp_base", bad)
		check("hp_base must be a whole number" in find("Dialog").question(), bad)
		await press("Dialog/OK")
	check(not room.session.is_unsaved(), "nothing has changed")


func test_stats_inside_a_scene_are_found_edited_and_saved():
	await _open("hound")
	check(room.workshop.sheet.clips.size() > 5, "it has its scene's model")
	await logged("hits for 7")
	await enter("attack_base", "9")
	await press("Save")
	check_eq(text_of("scenes/hound.tscn"), SCENE.replace("= 7", "= 9"), "the scene")


func test_an_enemy_with_no_stats_gets_a_file_when_one_is_saved():
	await open_room({"enemies": {"one": {"attacks": [{}]}}}, folder + "/stats", "")
	await press("one")
	await press("Inspector/Enemy")
	await enter("hp_base", "7")
	await press("Save")
	var data: Resource = load(folder + "/stats/one.tres")
	check_eq([data.id, data.hp_base], ["one", 7], "the new stats")


func test_each_pose_has_a_clip_picker_for_this_enemy():
	await _open("orc")
	check_eq(find("idle/Entry").placeholder_text, "wat", "the clip that is found")
	await pick("idle/Picker", "block")
	await ticks(5)
	var player: AnimationPlayer = arena.brain.get_parent().find_child(
		"AnimationPlayer", true, false
	)
	await until(func(): return player.assigned_animation == &"block", 10, "that clip, as it stands")
	await press("Save")
	check_eq(JSON.parse_string(saved()).enemies.orc.clips, {"wat": "block"}, "its clips")


func test_a_copy_fights_at_once_and_gets_its_own_files_when_saved():
	await _open("hound")
	await press("Copy enemy")
	await enter("Dialog", "ORC")
	check("is taken" in find("Dialog").question(), "a name that is in use")
	await press("Dialog/OK")
	await press("Copy enemy")
	await enter("Dialog", 'big "dog"')
	await enter("attack_base", "30")
	await logged("bite hits for 30")
	check(not arena.has_stand_in(), "it has the original's model")
	check_eq(DirAccess.get_files_at(folder + "/scenes").size(), 1, "the scenes, until it is saved")
	await press("Save")
	var body: Node = load(room.session.library.scene_of('big "dog"')).instantiate()
	var data: Resource = body.get_node("EnemyBrain").enemy_data
	check_eq([data.id, data.attack_base, data.is_built_in()], ['big "dog"', 30, false], "its stats")
	check_eq(body.get_node("Model").scene_file_path, "res://models/wolf.glb", "its model")
	body.free()
	check_eq(
		[text_of("scenes/hound.tscn"), room.session.overview.problems], [SCENE, []], "the rest"
	)


func test_the_scenes_that_need_an_enemys_files_are_found():
	var files := load("res://addons/enemy_attacks/room/stats_files.gd")
	var own := ["res://boss/forgemaster.tscn", "res://models/forgemaster.glb"]
	check_eq(files.users_of(own), ["res://boss/boss.tscn"])


func test_deleting_is_undone_until_it_is_saved_and_files_go_to_the_trash():
	OS.set_environment("XDG_DATA_HOME", folder)
	await _open("orc")
	await press("Delete enemy")
	check("stats/orc.tres" in find("Dialog").question(), "its files are named")
	await press("Dialog/Delete with its files")
	check(find("orc") == null and find("hound") != null, "the index")
	await tap(UNDO)
	check(find("orc") != null and not room.session.is_unsaved(), "it is back")
	await tap(UNDO | KEY_MASK_SHIFT)
	await press("Save")
	check(
		"orc" not in saved() and not FileAccess.file_exists(folder + "/stats/orc.tres"),
		"it is gone"
	)
	if OS.get_name() == "Linux":
		check_eq(text_of("Trash/files/orc.tres"), STATS, "the trash")


func test_an_enemy_that_another_extends_is_not_deleted():
	await open_room({"enemies": {"one": {"attacks": [{}]}, "two": {"extends": "one"}}}, "", "")
	await press("one")
	await press("Inspector/Enemy")
	await press("Delete enemy")
	await press("Dialog/Delete the entry")
	check('"two" extends "one"' in find("Dialog").question() and not room.session.is_unsaved())


func test_presets_are_copied_made_and_deleted():
	await _open("orc")
	await press("Inspector/Archetype")
	check(find("Delete preset").disabled, "a built-in one is not in the file")
	await press("Copy preset")
	await enter("Dialog", "veteran")
	await enter("hurt_duration", "2")
	await press("Copy preset")
	await enter("Dialog", "elite")
	await press("New preset")
	await enter("Dialog", "plain")
	await press("Save")
	var own := {"extends": "soldier", "fsm": {"hurt_duration": 2.0}}
	var table: Dictionary = JSON.parse_string(saved())
	check_eq(table.archetypes, {"veteran": own, "elite": own, "plain": {}}, "the presets")
	await tap(UNDO)
	await press("Delete preset")
	check_eq(room.workshop.sheet.preset, "soldier", "the preset that the deleted one extended")
	check_eq(room.session.overview.problems, [], "the problems")


func test_several_enemies_fight_at_once_and_keep_their_entries_during_a_drag():
	await _open("orc")
	await pick("More enemies", "hound")
	await pick("More enemies", "Another orc")
	arena.pilot.is_automatic = false
	await logged("hound 2: bite hits for 7")
	await logged("orc 3: cut hits", 40)
	var gesture: int = room.session.new_gesture()
	room.session.edit("orc", "enemies.orc.attacks[0].hit_reach", 4, gesture)
	check_eq(EnemyAttackRegistry.get_attacks("hound")[0].id, "bite", "the hound's attack")
	check_eq(EnemyAttackRegistry.get_attacks("orc")[0].hit_reach, 4.0, "the dragged value")
	await tap(KEY_S | KEY_MASK_CMD_OR_CTRL)
	check('"hit_reach": 4' in saved(), "a save in mid-drag has it")
	await pick("More enemies", "Send the others away")
	check_eq(arena.find_children("", "EnemyBrain", true, false).size(), 1, "the enemies")


func test_an_empty_or_wrong_folder_is_named_with_its_setting():
	await open_room(TABLE, "res://data/enemys", "res://ui/../examples/own_code/none")
	var notices: String = find("Notices").text
	check("res://data/enemys, which does not exist" in notices, "the stats' folder")
	check("room/stats_folder" in notices and "room/models_folder" in notices, "the settings")
	await press("orc")
	check("room/models_folder" in find("StandIn").text, "why there is a stand-in")
	check_layout("the room")
	room.free()
	ProjectSettings.set_setting("enemy_attacks/room/scenes_folder", "res://enemies")
	await open_room(bestiary())
	check(find("Notices") == null, "sound folders")


func _open(id: String):
	for part in ["stats", "scenes"]:
		DirAccess.make_dir_absolute(folder.path_join(part))
	write_file(folder.get_file() + "/stats/orc.tres", STATS)
	write_file(folder.get_file() + "/scenes/hound.tscn", SCENE)
	await open_room(TABLE, folder + "/stats")
	await press(id)
	await press("Inspector/Enemy")
