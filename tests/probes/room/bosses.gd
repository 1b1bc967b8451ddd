extends "res://tests/harness/room_probe.gd"

const Scenes := preload("support/scenes.gd")
const RIG := {
	"k_wat": 1.0,
	"k_wlk1": 1.0,
	"k_tht": 0.5,
	"k_dmg1": 0.8,
	"k_ded": 0.5,
	"k_atk": 1.0,
	"k_rayst": 0.3,
	"k_raylp": 0.2,
	"k_rayed": 1.0
}
const BOSSES := """{
  "schema_version": 2,
  "arenas": { "reef": {}, "void": {} },
  "bosses": {
    "kraken": {
      // Tuned on Tuesday.
      "model_id": "kraken", "arena": "reef", "spawn_pos": [0, 1, -4],
      "anchors": [{ "name": "rock", "pos": [5, 1, 0] }],
      "parts": ["arm"],
      "stats": { "hp": 200 },
      "fsm": { "stationary": true, "punish_break_damage": 30 },
      "phases": [{ "id": "calm" }, { "id": "angry", "hp_frac": 0.5 }],
      "attacks": [
        { "id": "slap", "clip": "atk", "windup_frac": 0.350, "hit_reach": 4, "max_range": 4 },
        { "id": "ray", "kind": "beam_sweep", "chain": ["rayst", "raylp", "rayed"], "max_range": 9 }
      ]
    },
    "twins": {
      "model_id": "kraken", "arena": "void",
      "forms": [{ "model_id": "kraken" }, { "model_id": "squid" }],
      "phases": [{ "id": "first" }, { "id": "second" }],
      "attacks": [{ "clip": "atk", "max_range": 2 }]
    }
  }
}
"""
const WYRM := {
	"poise": {"max": 20, "on_break": "topple"},
	"parts": {"tail": {"health": 10}},
	"anchors": {"nest": [3, 0, 3]},
	"phases": [{"id": "calm"}, {"id": "furious", "hp_frac": 0.4}],
	"attacks":
	[
		{"id": "bite", "hit_reach": 3},
		{"id": "topple", "kind": "none", "state": "hurt", "opener": false, "duration": 3}
	]
}

var bosses_path := ""


func test_a_boss_opens_in_its_arena_with_its_parts_and_its_condition():
	await _open("kraken")
	check(arena.stage.find_child("Platform", true, false) != null, "its arena is there")
	check_near(_body().position, Vector3(0, 1, -4), 0.01, "the boss")
	check_near(arena.dummy.position.y, 1, 0.01, "the dummy's height")
	check_eq(_body().get_node("Model/Parts").get_child_count(), 1, "its parts")
	check_eq(find("Condition").text, "200 / 200 HP, 30 / 30 poise\narm: never breaks")
	check_eq(find("HealthBar").get_marks(), PackedFloat32Array([0.5]), "the bar's marks")
	for page in ["Enemy", "Problems", "Attack"]:
		await press("Inspector/" + page)
		check_layout(page)
	for row in 2:
		var expected: int = room.workshop.sheet.lanes[row].record.hit_tick
		check_eq(await tick_of_hit(row), expected, "the tick of lane %d" % row)


func test_the_player_strikes_and_keeps_to_the_arena():
	await _open("kraken")
	arena.brain.can_attack = false
	await _walk(KEY_W, 2)
	await tap(KEY_J)
	check(find("Condition").text.begins_with("190 / 200 HP, "), find("Condition").text)
	await _walk(KEY_D, 4)
	check_between(arena.dummy.position.x, 11, 12.01, "the dummy, at the floor's edge")


func test_a_missing_arena_is_told_and_another_can_be_picked():
	await _open("twins")
	var words := find("BossTools").find_children("", "Label", true, false)
	var note: String = "".join(words.map(func(it): return it.text))
	check("“void”" in note and "enemy_attacks/room/arenas_folder" in note, note)
	check(arena.stage.is_plain, "a plain floor stands in")
	check_layout("the note")
	await pick("BossTools/Arena", "reef")
	await seconds(0.3)
	check_near(_body().position.y, 1, 0.05, "the boss's height in the picked arena")


func test_it_plays_a_clip_and_a_chain():
	await _open("kraken")
	var player: AnimationPlayer = _body().get_node("Model/AnimationPlayer")
	await pick("BossTools/Clip", "k_ded")
	await ticks(3)
	check_eq(player.current_animation, "k_ded", "the clip")
	await pick("BossTools/Clip", "rayst/lp/ed")
	var played := {}
	for _tick in 95:
		await ticks(1)
		var clip := String(player.assigned_animation)
		played[clip] = played.get(clip, 0) + 1
	played.erase("k_wat")
	check_eq(played.keys(), ["k_rayst", "k_raylp", "k_rayed"], "the chain")
	check_near(played.get("k_raylp", 0), 24, 1, "the ticks of two loops")
	await until(func(): return arena.brain.autonomous, 2, "the fight's going on")


func test_it_forces_a_phase_and_a_form():
	await _open("twins")
	await pick("BossTools/Form", "squid")
	await seconds(0.2)
	check_eq([arena.brain.get_boss_phase(), arena.brain.get_health()], ["second", 150])
	check(_has_clip("s_atk"), "the model is swapped")
	await press("Lane0/Play")
	check(_has_clip("s_atk"), "a lane plays in that form")
	await pick("BossTools/Phase", "first")
	await seconds(3)
	check_eq(arena.brain.get_boss_phase(), "first", "the phase that was gone back to")
	check(_has_clip("k_atk"), "with its model")
	await pick("BossTools/Phase", "second")
	await tap(KEY_R)
	check(_has_clip("k_atk"), "starting over puts the first model back")


func test_clicks_place_the_boss_and_its_anchors():
	await _open("kraken")
	await _place("The boss", Vector3(2, 1, -1))
	check_near(_body().position, Vector3(2, 1, -1), 0.01, "the boss")
	await _place("Anchor rock", Vector3(-1.5, 1, 2))
	await press("Save")
	var moved := BOSSES.replace("[0, 1, -4]", "[2, 1, -1]").replace("[5, 1, 0]", "[-1.5, 1, 2]")
	check_eq(_saved(), moved, "the file")
	await _place("A new anchor", Vector3(1, 1, 1))
	var anchors: Array = EnemyAttackRegistry.get_boss("kraken").anchors
	check_eq(anchors.map(func(it): return it.name), ["rock", "anchor_1"], "the anchors in play")
	check_eq(arena.get_node("Markers").get_child_count(), 3, "the pins")


func test_edits_change_only_their_values_and_are_undone():
	await _open("kraken")
	DirAccess.remove_absolute(bosses_path)
	await press("Save")
	check_eq(_saved(), BOSSES, "an unedited save")
	await enter("hit_reach", "5")
	check_eq(EnemyAttackRegistry.get_attacks("kraken")[0].hit_reach, 5.0, "the reach in play")
	await press("Inspector/Enemy")
	await enter("hp", "250")
	check_eq(arena.brain.get_max_health(), 250, "the health in play")
	await press("Save")
	var edited := BOSSES.replace('"hit_reach": 4', '"hit_reach": 5').replace("200", "250")
	check_eq(_saved(), edited, "the file")
	await press("Undo")
	await press("Undo")
	await press("Save")
	check_eq(_saved(), BOSSES, "the file after two undos")


func test_dragging_sets_the_window_of_an_arc_and_of_a_beam():
	await _open("kraken")
	for row in 2:
		var track := find("Lane%d/Track" % row)
		await bring_into_view(track)
		var is_start := func(it): return it.grip.key == "windup_frac"
		var grip: Dictionary = track.layout.grips.filter(is_start)[0]
		var from: Vector2 = grip.rect.get_center()
		await drag(track, [from, from - Vector2(track.x_of(0.1) - track.x_of(0), 0)])
		var opens: float = EnemyAttackRegistry.get_attacks("kraken")[row].windup_frac
		check_near(opens, 0.25, 0.011, "where window %d opens" % row)


func test_a_generated_row_shows_the_fsm_and_cannot_be_written():
	await _open("kraken")
	var lane: Dictionary = room.workshop.sheet.lanes[2]
	check_eq([lane.id, lane.role, lane.handles], ["@punish", "poise breaks", []])
	await press("Lane2/Play")
	check_eq(arena.brain.get_state(), EnemyBrain.HURT, "its state")
	check(find("Remove").disabled, "it cannot be removed")
	await enter("punish_duration", "2")
	check_near(room.workshop.sheet.lanes[2].record.end, 2, 0.04, "its lane's length")
	check(room.session.native.edit("kraken", lane.path + ".weight", "2", 0) != "", "it is refused")


func test_a_file_that_has_changed_meanwhile_is_left_alone():
	await _open("kraken")
	await enter("hit_reach", "5")
	write_file("bosses.json", BOSSES + "\n")
	await press("Save")
	check(find("Save mine as a copy") != null, "it offers a copy")
	check_eq(_saved(), BOSSES + "\n", "the file")


func test_going_over_to_the_other_table_asks_about_edits():
	await _open("kraken")
	await enter("hit_reach", "5")
	await press("Archetypes")
	await press("All enemies")
	await press("Drop my edits")
	check(find("wyrm") != null, "the attack table's enemies are listed")
	check_eq(_saved(), BOSSES, "the file")


func test_an_entry_with_phases_has_the_same_tools():
	await _open("wyrm")
	check_near(room.workshop.sheet.lanes[1].record.end, 3, 0.04, "a row that is no attack")
	arena.scrub(1, 1.5)
	await seconds(0.1)
	check_near(find("Lane1/Track").playhead, 1.5, 0.02, "its playhead")
	await tap(KEY_R)
	await pick("BossTools/Phase", "furious")
	check_eq([arena.brain.get_boss_phase(), arena.brain.get_health()], ["furious", 40])
	await pick("BossTools/Aim", "tail")
	arena.dummy.reset(_body().position + Vector3.RIGHT)
	await tap(KEY_J)
	check("tail: broken" in find("Condition").text, find("Condition").text)
	await _place("The boss", Vector3(1, 0, 1))
	await _place("Anchor nest", Vector3(2, 0, -1))
	await press("Save")
	var entry: Dictionary = JSON.parse_string(saved()).enemies.wyrm
	check_eq([entry.spawn_pos, entry.anchors.nest], [[1.0, 0.0, 1.0], [1.0, 0.0, -2.0]])
	await press("Archetypes")
	await press("grunt")
	check(find("BossTools") == null, "an ordinary enemy has no boss tools")


func _open(id: String):
	var models := scratch_folder.path_join("models")
	Scenes.save(Build.rig(RIG), models.path_join("kraken.tscn"))
	Scenes.save(Build.rig({"s_wat": 1.0, "s_atk": 0.5}), models.path_join("squid.tscn"))
	Scenes.save(Scenes.tentacle(), models.path_join("arm.tscn"))
	Scenes.save(Scenes.platform(1), scratch_folder.path_join("arenas/reef.tscn"))
	bosses_path = write_file("bosses.json", BOSSES)
	ProjectSettings.set_setting("enemy_attacks/bosses_path", bosses_path)
	ProjectSettings.set_setting("enemy_attacks/room/arenas_folder", scratch_folder + "/arenas")
	await open_room({"enemies": {"wyrm": WYRM, "grunt": {"attacks": [{"id": "jab"}]}}}, "", models)
	# Otherwise the rewritten files would be reloaded at any moment, which ends a clip.
	EnemyAttackRegistry.load_table(table_path)
	EnemyAttackRegistry.load_bosses(bosses_path)
	await press(id)


func _body() -> Node3D:
	return arena.brain.get_parent()


func _has_clip(clip: String) -> bool:
	return _body().get_node("Model/AnimationPlayer").has_animation(clip)


func _saved() -> String:
	return FileAccess.get_file_as_string(bosses_path)


func _walk(key: Key, time: float):
	hold(key, true)
	await seconds(time)
	hold(key, false)


func _place(what: String, at: Vector3):
	await pick("BossTools/Place", what)
	arena.camera.snap()
	var view := find("View")
	var scale := view.size / Vector2(arena.get_viewport().size)
	await drag(view, [arena.camera.unproject_position(at) * scale])
