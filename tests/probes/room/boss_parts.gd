extends "res://tests/harness/probe.gd"

const BossParts := preload("res://addons/enemy_attacks/boss_parts/boss_parts.gd")
const Scenes := preload("support/scenes.gd")


func test_each_instance_is_a_copy_in_its_place():
	var placed := {"pos": [1, 2, 3], "yaw_deg": 90, "roll_deg": 90}
	var parts := _add_boss([{"part": "arm", "instances": [placed, {"pitch_deg": 90}]}, "arm"])
	check_eq(parts.get_child_count(), 3, "the copies")
	check_near(_joint(parts, 0, 2), Vector3(1, 3.5, 3), 1e-4, "a joint of the rolled one")
	check_near(parts.get_child(0).basis.z, Vector3.RIGHT, 1e-4, "its front")
	check_near(parts.get_child(1).basis.y, Vector3.BACK, 1e-4, "the top of the pitched one")
	check_near(_joint(parts, 2, 2), Vector3(1.5, 0, 0), 1e-4, "a joint of the plain one")


func test_only_an_animated_part_mirrors_the_body():
	var parts := _add_boss(["arm", {"part": "arm", "animated": false}])
	var body: AnimationPlayer = parts.get_node("../AnimationPlayer")
	var brain: EnemyBrain = parts.get_node("../../EnemyBrain")
	brain.play_action("wat")
	await seconds(0.5)
	brain.time_scale = 0
	await seconds(0.1)
	check_between(body.current_animation_position, 0.3, 0.7, "the body's clip")
	check_near(_joint(parts, 0, 0).y, body.current_animation_position, 0.01, "the animated one")
	check_near(_joint(parts, 1, 0).y, 0, 1e-4, "the other")


func test_a_curve_keeps_the_spacing_and_overrides_the_place():
	var bent := {"pos": [9, 9, 9], "yaw_deg": 45, "curve": [[0, 0, 1], [0, 2, 3], [0, 0, 5]]}
	var short := {"curve": [[1, 0, 0], [1, 1, 0]]}
	var parts := _add_boss([{"part": "arm", "instances": [bent, short]}])
	await seconds(0.2)
	check_near(_joint(parts, 0, 0), Vector3(0, 0, 1), 1e-4, "its root")
	for bone in range(1, Scenes.BONES):
		var gap := _joint(parts, 0, bone).distance_to(_joint(parts, 0, bone - 1))
		check_near(gap, Scenes.SPACING, 0.04, "the gap before joint %d" % bone)
	check_near(_joint(parts, 0, 4), Vector3(0, 2, 3), 0.15, "the joint at the curve's top")
	check_near(_joint(parts, 1, 7), Vector3(1, 5.25, 0), 1e-3, "a tip beyond the curve's end")


func test_a_missing_model_is_told_once_and_the_rest_is_added():
	expect_warning("has the part “horn”")
	var parts := _add_boss([{"part": "horn", "instances": [{}, {}]}, "arm"])
	parts.rebuild()
	check_eq(parts.get_child_count(), 1, "the copies")


## Away from the origin, so that the model's frame is not the world's.
func _add_boss(parts: Array) -> Node3D:
	Scenes.save(Scenes.tentacle(), scratch_folder.path_join("models/arm.tscn"))
	ProjectSettings.set_setting("enemy_attacks/room/models_folder", scratch_folder + "/models")
	var boss := {"parts": parts, "attacks": [{"clip": "atk"}]}
	var table := {"schema_version": 2, "bosses": {"kraken": boss}}
	check(EnemyAttackRegistry.load_bosses(write_file("bosses.json", table)), "the table loads")
	add_floor()
	add_target(Vector3(0, 0, 5))
	var brain := add_enemy("kraken", Vector3(4, 0, -3), {}, {"body_wat": 1.0, "body_atk": 1.0})
	brain.autonomous = false
	var node := BossParts.new()
	node.boss_id = "kraken"
	brain.get_node("../Model").add_child(node)
	return node


func _joint(parts: Node3D, copy: int, bone: int) -> Vector3:
	var skeleton: Skeleton3D = parts.get_child(copy).get_node("Skeleton")
	return parts.to_local(skeleton.to_global(skeleton.get_bone_global_pose(bone).origin))
