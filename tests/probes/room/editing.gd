extends "res://tests/harness/room_probe.gd"

const UNDO := KEY_Z | KEY_MASK_CMD_OR_CTRL
const SAVE := KEY_S | KEY_MASK_CMD_OR_CTRL


func test_dragging_the_window_moves_the_hit_and_saving_changes_one_line():
	await open_bestiary("lizard")
	var track := find("Lane0/Track")
	check_eq(await tick_of_hit(0), 72, "the tick of the hit")
	check_eq(track.hit_text(), "hit on tick 72", "the timeline's mark")

	# The clip lasts 1 s, so 0.2 s is 0.2 of it, and 12 ticks.
	await _drag_edge(track, "active", [-0.05, -0.3, -0.2])
	check_eq(track.hit_text(), "hit on tick 60", "the mark after the drag")
	check_eq(await tick_of_hit(0), 60, "the tick after the drag")
	await tap(UNDO)
	check_eq(await tick_of_hit(0), 72, "the tick after one undo")
	check(find("Undo").disabled, "the whole drag was one step")
	await press("Redo")
	check_eq(await tick_of_hit(0), 60, "the tick after the redo")

	check_eq(saved(), bestiary(), "the file before saving")
	await press("Save")
	check_eq(_changes(), [['"windup_frac": 0.5,', '"windup_frac": 0.3,']], "the changed lines")


func test_the_other_edges_set_their_fields_on_any_difficulty():
	await open_bestiary("lizard")
	await pick("Difficulty", "Super")
	var track := find("Lane0/Track")
	await _drag_edge(track, "recovery", [0.2])
	await _drag_edge(track, "active", [-0.14])
	await _drag_edge(track, "windup", [0.35])
	var attack := _attack("lizard")
	var values := [attack.damage_end_frac, attack.windup_frac, attack.telegraph_hold]
	check_eq(values, [0.86, 0.3, 1.2], "the fields, where windups and holds are 0.7 as long")


func test_an_edge_stops_at_the_other_and_a_drag_that_comes_back_changes_nothing():
	await open_bestiary("lizard")
	await _drag_edge(find("Lane0/Track"), "active", [-0.2, 0.0])
	check(not room.session.is_unsaved() and find("Undo").disabled, "nothing has changed")
	await _drag_edge(find("Lane0/Track"), "active", [0.4])
	check_eq(_attack("lizard").windup_frac, 0.66, "windup_frac")


func test_a_typed_value_applies_at_once_and_reset_takes_it_out():
	await open_bestiary("lizard")
	await enter("damage_mult", "2.5")
	await press("Lane0/Play")
	await logged("bite hits for 20")
	await press("damage_mult/Reset")
	check(not room.session.is_unsaved(), "the text is as it was")


func test_a_slider_is_one_step_of_the_history():
	await open_bestiary("lizard")
	var slider := find("hit_reach/Slider")
	await drag(slider, [0.3, 0.5, 1.0].map(func(share): return slider.size * Vector2(share, 0.5)))
	check_eq(_attack("lizard").hit_reach, 15, "hit_reach")
	await tap(UNDO)
	check(not room.session.is_unsaved(), "one undo takes it all back")


func test_a_fault_shows_beside_its_field_and_can_be_mended_there():
	await open_bestiary("lizard")
	await enter("max_range", "9")
	check("band is longer" in find("max_range/Note").text, "the advice is beside max_range")
	await enter("weight", "lots")
	check("expected a number" in find("weight/Note").text.to_lower(), "the error is beside weight")
	check_eq(EnemyAttackRegistry.get_attacks("lizard").size(), 1, "attacks that are left")
	check_layout("a dropped attack")
	await enter("weight", "2")
	check_eq(
		[find("weight/Note"), _attack("lizard").weight], [null, 2.0], "the note and the weight"
	)

	await press("Lane1")
	await press("Problems")
	await press("Line*")
	check_eq(find("id/Entry").text, "bite", "the attack that the problem leads to")


func test_the_clip_picker_lists_the_rig_and_a_lost_token_is_red():
	await open_bestiary("lizard")
	await enter("clip", "nope")
	var note := find("clip/Note")
	check("“nope”" in note.text and "0.80 s timer" in note.text, "the fallback note: " + note.text)
	var color := find("clip/Entry").get_theme_color("font_color")
	check(color.r > 0.9 and color.g < 0.5, "the token is red")
	await pick("clip/Picker", "atkb")
	var menu: PopupMenu = find("clip/Picker").get_popup()
	var items := range(menu.item_count).map(menu.get_item_text)
	var clips := Array(_player().get_animation_list())
	check_eq(items.map(func(item): return item.get_slice(" ", 0)), clips, "the picker's clips")
	check(items.any(func(item): return "whips its tail" in item), "clip_notes are listed")
	check_eq(_attack("lizard").clip, "atkb", "the clip")


func test_attacks_are_added_duplicated_and_removed():
	await open_bestiary("lizard")
	await press("Duplicate")
	check_eq(find("id/Entry").text, "bite_2", "the chosen attack")
	await press("Add attack")
	check_eq(_ids("lizard"), ["bite", "bite_2", "tail_whip", "attack"], "the attacks")
	await press("Remove")
	await press("Lane1")
	await press("Remove")
	await tap(SAVE)
	check_eq(saved(), bestiary(), "the file")


func test_editing_the_default_attack_writes_an_entry():
	await open_room({"enemies": {}})
	await press("lizard")
	await _drag_edge(find("Lane0/Track"), "active", [-0.05, -0.1])
	await tap(SAVE)
	var row := {"id": "basic", "clip": "atk", "max_range": 1.8, "windup_frac": 0.25}
	check_eq(JSON.parse_string(saved()), {"enemies": {"lizard": {"attacks": [row]}}}, "the file")


func test_every_field_of_the_schema_has_a_row_that_writes_it():
	await open_one({"attacks": [{"tech": "barta", "kind": "projectile"}]})
	var top: Dictionary = load("res://data/enemy_attacks.schema.json").data.properties
	var entry: Dictionary = top.enemies.additionalProperties.properties
	var pages := {
		"Attack": entry.attacks.items.properties.keys() + ["element"],
		"Enemy": entry.fsm.properties.keys() + ["archetype", "model_scale", "idle_clip", "notes"],
		"Archetype": ["summary", "movement", "by_model", "disguise", "hold_clip"],
		"Table": ["clip_aliases", "hit_reach", "hurt_duration"],
	}
	for page in pages:
		await press(page)
		for key in pages[page]:
			check(find("Inspector").find_child(key, true, false) != null, "%s has %s" % [page, key])

	await enter("clip_aliases", '{"atk": ["swing"]}')
	await press("Enemy")
	await press("stationary/Switch")
	await enter("notes", "Slow")
	await press("Archetype")
	await pick("movement/Choice", "run")
	await press("Attack")
	await press("STATUS")
	await press("status/Switch")
	await enter("chance", "0.5")
	await press("BEFORE AND AFTER")
	await enter("windup_clips", "a, b")
	await tap(SAVE)
	var file: Dictionary = JSON.parse_string(saved())
	var one: Dictionary = file.enemies.one
	check_eq(file.clip_aliases, {"atk": ["swing"]}, "clip_aliases")
	check_eq(file.archetypes, {"simple_melee": {"movement": "run"}}, "archetypes")
	check_eq([one.fsm, one.notes], [{"stationary": true}, "Slow"], "the entry")
	check_eq(one.attacks[0].status, {"name": "poison", "chance": 0.5}, "status")
	check_eq(one.attacks[0].windup_clips, ["a", "b"], "windup_clips")


func test_a_change_to_a_general_preset_keeps_the_rest_of_it():
	await open_one({"archetype": "archer", "attacks": [{}]})
	await press("Archetype")
	await pick("loaf/Choice", "skip")
	await tap(SAVE)
	var file: Dictionary = JSON.parse_string(saved())
	check_eq(file.archetypes, {"archer": {"extends": "archer", "loaf": "skip"}})


func test_comments_and_odd_spelling_survive():
	var text := '{ // mine\r\n "Enemies": { "one": { "attacks": [{ "Hit-Reach": "2.0", }] } } }'
	await open_room(text, "", "")
	await press("one")
	await enter("hit_reach", "3")
	await tap(SAVE)
	check_eq(saved(), text.replace('"2.0"', "3"), "the file")


func test_a_drag_whose_release_is_lost_ends_when_the_button_is_seen_up():
	await open_one({"attacks": [{}]})
	var track := find("Track")
	var slider := find("hit_reach/Slider")
	var edge := Vector2(track.x_of(track.start_of("active")), 28)
	for grip in [[track, edge], [slider, slider.size / 2]]:
		var at: Vector2 = (
			get_viewport().get_final_transform() * grip[0].get_global_transform() * grip[1]
		)
		_click(at, true)
		await settle()
		var before: Dictionary = room.session.native.sheet("one", "attack", 0, "normal")
		for step in [20, 40]:
			var hover := InputEventMouseMotion.new()
			hover.position = at - Vector2(step, 0)
			_send(hover)
		await settle()
		check_eq(room.session.native.sheet("one", "attack", 0, "normal"), before, "the attack")
		_click(at, false)
		await settle()


func test_a_comment_outlives_the_row_that_it_was_in():
	var table := '{"enemies": {"one": {"attacks": [{"id": "a" /* tuned */}, {"id": "b"}]}}}'
	await open_room(table, "", "")
	await press("one")
	await press("Remove")
	await press("Save")
	check('"a"' not in saved() and "/* tuned */" in saved(), saved())


func test_odd_entries_open_on_every_page():
	var enemies := {
		"none": {"attacks": []},
		"unlisted": {"attacks": {"clip": "atk"}},
		"scalars": {"attacks": [1, null, {"kind": "dance"}], "fsm": 3},
		"text": "x",
		"a.b [c]": {"archetype": "dragon", "notes": [1], "clip_notes": {"": "x", "a.b": 2}},
		"instant":
		{"attacks": [{"kind": "charge", "max_range": 0, "status": 4, "windup_clips": 1}]},
		"slow": {"attacks": [{"telegraph_hold": 1e6, "hit_reach": 1e6, "min_range": 500}]},
		"twins": {"attacks": [{"projectile_color": "red"}, {}, {"berserk_only": true}]},
		"many":
		{"attacks": range(30).map(func(at): return {"id": "long_name_".repeat(9) + str(at)})},
		"long_name_".repeat(20): {"attacks": [{}]},
	}
	await open_room({"enemies": enemies}, "", "")
	check_layout("the index")
	for id in room.session.overview.rooms[0].enemies.map(func(stats): return stats.id):
		room.open_enemy(id)
		for page in ["Enemy", "Archetype", "Table", "Problems", "Attack"]:
			await press(page)
			check_layout("%s's page %s" % [id, page])
		await _drag_to_the_end(find("Lane0/Track"))
		await press("Duplicate")
		await tap(KEY_ESCAPE)


func _drag_to_the_end(track: Control):
	await drag(track, [Vector2(20, 2), Vector2(track.size.x + 50, 2)])


## Drags the edge at which `phase` starts through these offsets, in seconds.
func _drag_edge(track: Control, phase: String, offsets: Array):
	var start: float = track.start_of(phase)
	await drag(track, ([0.0] + offsets).map(func(it): return Vector2(track.x_of(start + it), 28)))


func _attack(enemy: String) -> Dictionary:
	return EnemyAttackRegistry.get_attacks(enemy)[0]


func _ids(enemy: String) -> Array:
	return EnemyAttackRegistry.get_attacks(enemy).map(func(attack): return attack.id)


func _player() -> AnimationPlayer:
	return arena.find_children("", "AnimationPlayer", true, false)[0]


## Each line that differs from the bestiary's, as it was and as it is.
func _changes() -> Array:
	var before := bestiary().split("\n")
	var after := saved().split("\n")
	check_eq(after.size(), before.size(), "the number of lines")
	var changed := range(before.size()).filter(func(at): return before[at] != after[at])
	return changed.map(func(at): return [before[at].strip_edges(), after[at].strip_edges()])
