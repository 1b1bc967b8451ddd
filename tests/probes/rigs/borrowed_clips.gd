extends "../conditions/support/duel.gd"
## A model with no clips plays those of its `animation_model_id`.

const Rigs := preload("support/rigs.gd")
const SWORDMAN := preload("res://models/swordman.glb")
const FOLDER := "enemy_attacks/room/models_folder"


func _exit_tree():
	ProjectSettings.set_setting(FOLDER, "res://models")


func test_an_imported_model_shares_the_lenders_clips_and_moves_as_it_does():
	use_attack({"clip": "atk1"})
	add_target(NEAR)
	var lender: Node3D = SWORDMAN.instantiate()
	var bare: Node3D = SWORDMAN.instantiate()
	bare.get_node("AnimationPlayer").free()
	var brain := _add_with(bare, "swordman", "it")
	add(Node3D.new()).add_child(lender)
	var player: AnimationPlayer = lender.get_node("AnimationPlayer")
	await until_signal(record(brain), "hit_landed")
	var borrowed: AnimationPlayer = bare.get_node("AnimationPlayer")
	check_eq(borrowed.get_animation("atk1"), player.get_animation("atk1"), "the Animation")
	player.play("atk1")
	player.seek(borrowed.current_animation_position, true)
	check_near(player.current_animation_position, 0.36, 0.02, "the time of the hit")
	var swords := [bare, lender].map(func(model): return Rigs.bone_in_body(model, "sword").origin)
	check_near(swords[0], swords[1], 0.001, "the sword")


func test_tracks_follow_a_skeleton_at_another_path_and_an_empty_player_is_filled():
	_save_lender("deep/down/base.tscn", Vector3.UP)
	add_target(NEAR)
	for keeps_player in [false, true]:
		var bare := _bare_model(keeps_player)
		bare.get_node("Armature").name = "Tinted"
		var brain := _add_with(bare, "base")
		await until_signal(record(brain), "hit_landed")
		check_near(Rigs.bone_in_body(bare).origin.y, 1.4, 0.03, "the hips at the hit")
		brain.refresh()
		check_eq(bare.find_children("", "AnimationPlayer", true, false).size(), 1, "players")
		body_of(brain).free()


func test_new_stats_change_the_lender_and_a_folder_may_bear_its_name():
	_save_lender("low.tscn", Vector3.UP)
	_save_lender("high/model.tscn", Vector3.UP * 3)
	add_target(NEAR)
	var bare := _bare_model()
	var brain := _add_with(bare, "low")
	await ticks(2)
	brain.enemy_data = Build.stats({"id": "melee_arc", "animation_model_id": "high"})
	await until_signal(record(brain), "hit_landed", 2)
	check_near(Rigs.bone_in_body(bare).origin.y, 2.2, 0.06, "the hips at the hit")


func test_a_model_with_clips_keeps_its_own():
	add_target(NEAR)
	var model := Rigs.skeleton_model(Vector3.DOWN)
	await until_signal(record(_add_with(model, "swordman")), "hit_landed")
	check_near(Rigs.bone_in_body(model).origin.y, 0.6, 0.03, "the hips at the hit")


func test_each_reason_for_having_no_clips_is_one_warning():
	expect_warning("has a model with no clips. Its attacks run on a timer")
	expect_warning('animation_model_id "nobody" is no model in res://models')
	expect_warning('the clips of "frog" move no bone or node that it has')
	var player := add_target(NEAR)
	for lender in ["", "", "nobody", "nobody", "frog", "frog"]:
		_add_with(_bare_model(), lender)
	await until(func(): return player.hits.size() >= 6)


func _add_with(model: Node3D, lender: String, id := "melee_arc") -> EnemyBrain:
	var brain := add_enemy(id, Vector3.ZERO, {"animation_model_id": lender}, {})
	brain.add_sibling(model)
	return brain


func _bare_model(keeps_player := false) -> Node3D:
	var model := Rigs.skeleton_model(Vector3.ZERO)
	model.get_node("AnimationPlayer").remove_animation_library("")
	if not keeps_player:
		model.get_node("AnimationPlayer").free()
	return model


func _save_lender(file: String, travel: Vector3) -> void:
	var model := Rigs.skeleton_model(travel)
	for node in model.find_children("", "Node", true, false):
		node.owner = model
	var scene := PackedScene.new()
	scene.pack(model)
	model.free()
	var path := scratch_folder.path_join(file)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	check_eq(ResourceSaver.save(scene, path), OK)
	ProjectSettings.set_setting(FOLDER, scratch_folder)
