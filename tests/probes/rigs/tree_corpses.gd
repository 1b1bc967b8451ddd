extends "../conditions/support/duel.gd"
## What an AnimationTree does once the brain has done with it.

const Rigs := preload("support/rigs.gd")
const STATES := ["wat", "wlk", "atk", "dmg", "ded"]


func test_a_corpse_stays_down_whatever_leads_on_from_its_state():
	for exit in [[], ["End", 0.0], ["wat", 0.0], ["wat", 0.1]]:
		for mode in 2:
			var machine := Rigs.machine(STATES)
			if exit:
				machine.add_transition("ded", exit[0], Rigs.automatic(true, exit[1]))
			var brain := add_fighter()
			var tree := Rigs.add_tree(player_of(brain), machine)
			tree.callback_mode_process = mode
			await _kill(brain)
			await seconds(0.5)
			_check_down(brain.get_node("../Model"), tree, str(exit))


func test_a_corpse_stays_down_when_it_is_reparented_or_loses_its_brain():
	var brain := add_fighter()
	var model := brain.get_node("../Model")
	var tree := Rigs.add_tree(player_of(brain), Rigs.machine(STATES))
	await _kill(brain)
	body_of(brain).reparent(add(Node3D.new()))
	await ticks(10)
	_check_down(model, tree, "reparented")
	brain.free()
	await ticks(10)
	_check_down(model, tree, "with no brain")


func test_the_game_can_play_on_after_the_death_clip_and_the_brain_after_a_reset():
	var brain := add_fighter()
	var tree := Rigs.add_tree(player_of(brain), Rigs.machine(STATES))
	await _kill(brain)
	tree["parameters/playback"].start("wlk")
	await ticks(30)
	check_near(pose_of(brain), 0.5, 0.04, "the game's clip")
	add_target(NEAR)
	brain.reset()
	await until_phase(brain, "active")
	check_near(pose_of(brain), 0.4, 0.02, "the pose at the hit")


func test_a_tree_that_is_handed_back_alive_stays_in_its_idle():
	add_target(NEAR)
	var brain := add_fighter()
	brain.autonomous = false
	var tree := Rigs.add_tree(player_of(brain), Rigs.machine(["wlk", "wat", "atk"]))
	await ticks(2)
	brain.start_attack()
	await until_signal(record(brain), "attack_finished")
	await ticks(30)
	check_eq(tree["parameters/playback"].get_current_node(), "wat")
	check_near(pose_of(brain), 0.5, 0.05, "the idle's pose")


func _kill(brain: EnemyBrain) -> void:
	await ticks(5)
	brain.kill()
	await until_signal(record(brain), "death_finished")


func _check_down(model: Node, tree: AnimationTree, what: String) -> void:
	check_eq(tree["parameters/playback"].get_current_node(), "ded", what)
	check_between(model.get_node("Pose").position.x, 0.89, 1.001, what)
