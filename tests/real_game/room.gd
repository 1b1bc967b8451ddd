extends "res://tests/harness/room_probe.gd"
## Opens every enemy of another game in the room. $REAL_GAME is a folder that holds its
## enemy_attacks.json, roster.json, rigs.json, boss_arenas.json and boss_rigs.json.
## Nothing in it is changed.

const Scenes := preload("res://tests/probes/room/support/scenes.gd")


func test_every_enemy_opens_and_an_unedited_save_changes_no_byte():
	time_limit = 1200
	var game := OS.get_environment("REAL_GAME")
	var original := FileAccess.get_file_as_bytes(game.path_join("enemy_attacks.json"))
	if not check(original.size() > 0, "$REAL_GAME, '%s', holds a table" % game):
		return
	var roster := _read(game.path_join("roster.json"))
	_write_stats(roster)
	var rigs := _read(game.path_join("rigs.json"))
	_write_models(rigs)
	for id in roster:
		if rigs.get(roster[id].get("model_id")) == {} and not roster[id].get("animation_model_id"):
			expect_warning('"%s" has a model with no clips' % id)
	await open_room(original.get_string_from_utf8(), scratch_folder, scratch_folder)

	var ids: Array = _read(table_path).enemies.keys()
	var rigged := 0
	for id in ids:
		await press(id)
		check_eq(room.workshop.sheet.stats.id, id, "the enemy in the room")
		rigged += int(not room.workshop.sheet.clips.is_empty())
		for row in room.workshop.sheet.lanes.size():
			var track := find("Lane%d/Track" % row)
			await press("Lane%d/Play" % row)
			await drag(track, [Vector2(track.size.x - 1, 2)])
		for page in ["Enemy", "Archetype", "Attack"]:
			await press(page)
			check_layout("%s's page %s" % [id, page])
		await press("Archetypes")
	check(rigged > ids.size() / 2, "most have their clips")

	DirAccess.remove_absolute(table_path)
	await press("Save")
	check(FileAccess.get_file_as_bytes(table_path) == original, "the file is written as it was")
	print("%d enemies, %d with clips" % [ids.size(), rigged])


func test_every_boss_opens_and_an_unedited_save_changes_no_byte():
	time_limit = 600
	var game := OS.get_environment("REAL_GAME")
	var original := FileAccess.get_file_as_string(game.path_join("boss_arenas.json"))
	if not check(original != "", "$REAL_GAME, '%s', holds a boss table" % game):
		return
	var path := write_file("bosses.json", original)
	var bosses: Dictionary = _read(path).bosses
	var rigs := _read(game.path_join("boss_rigs.json"))
	for model_id in rigs:
		# A clip whose length is not known lasts a second.
		for clip in rigs[model_id]:
			rigs[model_id][clip] = rigs[model_id][clip] if rigs[model_id][clip] else 1.0
	_write_models(rigs)
	for id in bosses:
		for part in bosses[id].get("parts", []):
			var file: String = (part if part is String else part.part) + ".tscn"
			Scenes.save(Scenes.tentacle(), scratch_folder.path_join(file))
	ProjectSettings.set_setting("enemy_attacks/bosses_path", path)
	await open_room({"enemies": {}}, "", scratch_folder)

	for id in bosses:
		await press(id)
		var sheet: Dictionary = room.workshop.sheet
		check_eq(sheet.stats.id, id, "the boss in the room")
		check(not sheet.clips.is_empty(), id + " has its clips")
		var own: Array = sheet.lanes.filter(func(it): return it.is_written and not it.is_dropped)
		check_eq(own.size(), bosses[id].attacks.size(), "the attacks of " + id)
		for row in sheet.lanes.size():
			arena.scrub(row, 0.1)
			await ticks(2)
			check_eq(arena.row, row, "the row that %s plays" % id)
		for phase in sheet.boss.phases:
			arena.force_phase(phase)
			check_eq(arena.brain.get_boss_phase(), phase.id, "the phase of " + id)
			await ticks(2)
		for page in ["Enemy", "Attack"]:
			await press("Inspector/" + page)
			check_layout("%s's page %s" % [id, page])
		await press("Archetypes")

	DirAccess.remove_absolute(path)
	await press("Save")
	check(FileAccess.get_file_as_string(path) == original, "the file is written as it was")
	ProjectSettings.set_setting("enemy_attacks/bosses_path", "")


func _read(path: String) -> Dictionary:
	return JSON.parse_string(FileAccess.get_file_as_string(path))


## With a script of the game's own kind, which has fields that the addon's lacks.
func _write_stats(roster: Dictionary):
	var fields := {"id": ""}
	for id in roster:
		fields.merge(roster[id])
	var source := "extends Resource\n"
	for field in fields:
		source += "@export var %s: Variant\n" % field
	var script: GDScript = load(write_file("enemy_data.gd", source))
	for id in roster:
		var data: Resource = script.new()
		for field in roster[id]:
			data.set(field, roster[id][field])
		data.id = id
		ResourceSaver.save(data, scratch_folder.path_join(id + ".tres"))


func _write_models(rigs: Dictionary):
	for model_id in rigs:
		Scenes.save(Build.rig(rigs[model_id]), scratch_folder.path_join(model_id + ".tscn"))
