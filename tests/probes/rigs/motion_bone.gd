extends "../conditions/support/duel.gd"
## `motion_bone` takes out the travel along the ground, whichever way the bone's own axes lie.

const Rigs := preload("support/rigs.gd")


func test_the_hips_stay_over_the_body_and_keep_their_rise():
	use_attack({"kind": "lunge", "motion_bone": "hips"})
	var on_its_back := Basis(Vector3.RIGHT, PI / 2).scaled(Vector3.ONE * 0.01)
	var askew := Basis.from_euler(Vector3(0.4, 1.1, -2.0))
	for bases in [[on_its_back, Basis()], [Basis(), on_its_back], [askew, on_its_back]]:
		var player := add_target(Vector3(3, 0, 2))
		var brain := add_enemy("it", Vector3.ZERO, {}, {})
		var model := Rigs.skeleton_model(Vector3(1, 0.5, 3), bases[0], bases[1])
		model.rotation.y = PI
		brain.add_sibling(model)
		await until_signal(record(brain), "window_closed")
		check_near(Rigs.bone_in_body(model).origin, Vector3(0, 1.3, 0), 0.02, "the hips")
		player.free()
		body_of(brain).free()
