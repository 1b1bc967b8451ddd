extends "support/fight.gd"
## Bosses of a boss table: loading it, and what they do to the scene.

const BOSS_CLIPS := {"wat": 1.0, "wlk1": 1.0, "atk": 1.0, "dmg1": 1.0, "ded": 0.5}


func test_a_boss_replaces_the_entry_of_its_id_until_the_bosses_are_taken_out():
	use_table({"ogre": {"attacks": [{"id": "old"}]}, "imp": {"attacks": [{"id": "poke"}]}})
	await _meet({"attacks": [{"id": "new", "max_range": 4}]})
	check_eq(EnemyAttackRegistry.get_attacks("ogre").map(func(it): return it.id), ["new"])
	check_eq(EnemyAttackRegistry.get_enemy_ids(), PackedStringArray(["imp", "ogre"]))
	await attack("new")
	check_eq(target.hits.size(), 1, "hits")
	check(EnemyAttackRegistry.load_bosses(""), "an empty path is taken")
	await ticks(2)
	check(brain.start_attack("old"), "it has its entry back")


func test_a_faulty_boss_is_named_with_its_line_and_the_others_load():
	var text := '{"bosses": {"good": {"attacks": [{}]},\n"bad": {"attacks": [{"kind": "zap"}]}}}'
	expect_error("bosses.json:2:", 2)
	check(EnemyAttackRegistry.load_bosses(write_file("bosses.json", text)), "it loads")
	check_eq(EnemyAttackRegistry.get_boss_ids(), PackedStringArray(["good"]))
	check_eq(EnemyAttackRegistry.get_diagnostics().map(func(it): return it.line), [2, 2])


func test_the_files_stats_stand_in_only_for_what_the_resource_lacks():
	await _meet({"stats": {"hp": 450, "attack_base": 33}, "attacks": [{"max_range": 4}]})
	check_eq(brain.get_max_health(), 100, "health by a whole resource")
	brain.enemy_data = script_of('extends Resource\nvar id = "ogre"\nvar attack_base = 7').new()
	await attack()
	check_eq([brain.get_max_health(), events.args("hit_landed")[1].damage], [450, 7])


func test_it_goes_to_its_spawn_pos_in_its_parent_and_its_model_is_lifted():
	_load({"spawn_pos": [2, 3, -8], "model_offset_y": -1.5, "attacks": [{}]})
	var arena := add(Node3D.new())
	arena.position = Vector3(50, 10, 0)
	brain = Build.enemy(Vector3.ZERO, {"id": "ogre"}, BOSS_CLIPS)
	arena.add_child(centred(brain.get_parent()))
	await seconds(2)
	brain.refresh()
	check_near(brain.get_parent().position, Vector3(2, 3.9, -8), 1e-4, "its middle")
	check_near(brain.get_node("../Model").global_position.y, 11.5, 1e-4, "its model's height")


func test_decoys_look_like_it_have_none_of_its_scripts_and_go_when_hit():
	await _meet({"model_offset_y": 1, "attacks": [{"kind": "clone", "split": 3}]})
	body.add_to_group("enemies")
	body.set_script(script_of("extends CharacterBody3D"))
	await attack()
	var decoys := events.all("summoned").map(func(it): return it.args[0])
	check_eq(decoys.size(), 3, "decoys")
	var decoy: Node3D = decoys[0].get_parent()
	check_eq([decoy.get_script(), decoy.get_groups(), decoys[0].is_decoy()], [null, [], true])
	check_near(decoy.get_node("Model").global_position.y, 1.0, 1e-3, "its model's height")
	check_eq(decoy.get_node("Model/AnimationPlayer").current_animation, "wat", "its clip")
	decoys[0].take_hit(1)
	await ticks(3)
	check_eq(decoys.map(is_instance_valid), [false, true, true], "which are left")
	body.free()
	await ticks(3)
	check_eq(decoys.map(is_instance_valid), [false, false, false], "which outlive the boss")


func test_a_boss_that_is_freed_in_a_grab_or_among_its_mines_leaves_nothing():
	await _meet({"attacks": [{"id": "mines", "kind": "trap", "split": 4, "hit_reach": 9}, _grab()]})
	var director: EnemyDirector = brain.get_director()
	await attack("mines")
	brain.start_attack("grab")
	await until(func(): return target.holders == [body], 3, "the grab")
	check(director.get_shots().size() > 0, "mines lie about")
	body.free()
	await ticks(2)
	check_eq([target.holders.back(), director.get_shots()], [null, []])


func test_gems_are_told_and_drawn():
	var rows := ["red", "blue"].map(func(it): return {"id": it, "gem": it, "kind": "projectile"})
	await _meet({"fsm": {"gem_caster": true, "intro_clip": ""}, "attacks": rows})
	await seconds(0.2)
	check_eq(brain.get_gems().size(), 2, "its gems")
	var spikes: MultiMeshInstance3D = get_tree().root.find_child("Spikes", true, false)
	check_eq(spikes.multimesh.visible_instance_count, 2, "the gems that are drawn")
	brain.start_attack("red")
	check_eq(events.all("gems_changed").back().args, [PackedStringArray(["blue"])])


func test_a_dive_goes_under_the_floor_with_either_mover():
	var fsm := {"relocate_kind": "submerge", "flight_interval": 99, "intro_clip": ""}
	await _meet({"fsm": fsm, "phases": [{"id": "up"}, {"id": "submerged"}], "attacks": [{}]})
	for slides in [false, true]:
		brain.use_move_and_slide = slides
		check(brain.set_boss_phase("submerged"), "it dives")
		await seconds(1.2)
		check_near(body.position.y, -3.0, 0.01, "its depth")
		await until(func(): return brain.get_boss_phase() == "up")
		await seconds(0.5)
		check_near(body.position.y, 0.0, 0.02, "its height afterwards")


func test_curve_poses_follow_the_points():
	var points := PackedVector3Array([Vector3.ZERO, Vector3(0, 0, 4)])
	var poses := EnemyAttackRegistry.get_curve_poses(points, [0.0, 6.0], Vector3.UP)
	check_near(poses[1].origin, Vector3(0, 0, 6), 1e-4, "the place past the end")
	check_near(poses[1].basis.y, Vector3.BACK, 1e-4, "the bone's axis")


func test_a_players_arc_takes_a_scriptless_enemy_as_wide_as_its_stats():
	add_floor()
	var giant := add_enemy("", Vector3(0, 0, 3), {"collision_radius": 1.5})
	giant.get_parent().add_to_group("giants")
	var sword: ArcHitArea = add(ArcHitArea.new())
	sword.target_group = "giants"
	var swings := record(sword)
	await ticks(2)
	sword.open()
	await ticks(2)
	check_eq(swings.count("hit"), 1, "hits")


func _grab() -> Dictionary:
	return {"id": "grab", "kind": "grab", "max_range": 5}


func _load(row: Dictionary) -> void:
	var path := write_file("bosses.json", {"schema_version": 2, "bosses": {"ogre": row}})
	check(EnemyAttackRegistry.load_bosses(path), "the boss table loads")


## A boss that attacks only when it is told to, 3 m from the player.
func _meet(row: Dictionary):
	_load(row)
	add_floor()
	target = add_player(Vector3(0, 0, 3))
	brain = add_enemy("ogre", Vector3.ZERO, {}, BOSS_CLIPS)
	brain.can_attack = false
	body = brain.get_parent()
	events = record(brain)
	await ticks(2)
