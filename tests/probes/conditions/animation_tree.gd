extends "support/duel.gd"
## Rigs that are played by an AnimationTree.

const STATES := {"Stand": "wat", "Stroll": "wlk", "Slash": "atk", "Flinch": "dmg", "Fall": "ded"}
const PLAYBACK := "parameters/playback"


func test_a_state_machine_hits_on_the_same_ticks_as_a_player():
	var brain := add_fighter()
	await _check_like_a_player(brain, _add_tree(brain, _machine()), PLAYBACK)


func test_a_tree_that_holds_the_libraries_itself():
	var brain := add_fighter()
	var tree := _add_tree(brain, _machine(), false)
	tree.add_animation_library("", player_of(brain).get_animation_library(""))
	tree.root_node = "../Model"
	player_of(brain).free()
	await _check_like_a_player(brain, tree, PLAYBACK)


func test_a_state_machine_in_a_blend_tree():
	var brain := add_fighter()
	var tree := _add_tree(brain, _blend_tree(_machine()))
	await _check_like_a_player(brain, tree, "parameters/Body/playback")


func test_a_state_machine_in_a_state_machine():
	for type in 3:
		var inner := _machine({"Slash": "atk"})
		inner.state_machine_type = type
		inner.add_transition("Start", "Slash", _transition(true))
		inner.add_transition("Slash", "End", _transition(false))
		var outer := _machine({"Stand": "wat", "Stroll": "wlk"})
		outer.add_node("Combat", inner)
		outer.add_transition("Stand", "Combat", _transition(false))
		outer.add_transition("Combat", "Stand", _transition(false))
		var brain := add_fighter()
		await _check_like_a_player(brain, _add_tree(brain, outer), "parameters/Combat/playback")


func test_transitions_that_fade_or_wait_for_the_end_do_not_move_the_hit():
	var machine := _machine()
	for from in STATES:
		for to in STATES.keys().filter(func(state): return state != from):
			machine.add_transition(from, to, _transition(from == "Slash" and to == "Stand", 0.1))
	var brain := add_fighter()
	var tree := _add_tree(brain, machine)
	var fading := []
	brain.strike_started.connect(func(_id): fading.append(tree[PLAYBACK].get_fading_from_node()))
	await _check_like_a_player(brain, tree, PLAYBACK)
	check_eq(fading[0], "Stand", "the state that it fades from")


func test_a_token_resolves_to_a_state_by_its_own_name():
	add_target(NEAR)
	var brain := add_enemy("melee_arc", Vector3.ZERO, {}, {"Take 1": 1.0, "Take 2": 0.5})
	var tree := _add_tree(brain, _machine({"Idle": "Take 1", "Attack": "Take 2"}))
	var heard := record(brain)
	await until_signal(heard, "hit_landed")
	check_eq(tree[PLAYBACK].get_current_node(), "Attack")
	check_eq(ticks_to(heard, "hit_landed"), 24)


func test_a_blend_space_is_set_to_the_clip_of_the_pace():
	var paces := AnimationNodeBlendSpace1D.new()
	for pace in [["wat", -1.0], ["wlk", 0.5], ["run", 1.0]]:
		paces.add_blend_point(_clip(pace[0]), pace[1])
	var machine := _machine({"Slash": "atk"})
	machine.add_node("Move", paces)
	add_target(Vector3(0, 0, 6))
	var brain := add_fighter()
	var tree := _add_tree(brain, machine)
	for position in [0.5, 1.0, -1.0]:
		await until(func(): return tree["parameters/Move/blend_position"] == position)
		check_eq(tree[PLAYBACK].get_current_node(), "Move")


func test_hurt_restarts_its_state_and_a_looping_death_stays_down():
	var brain := add_fighter()
	player_of(brain).get_animation("ded").loop_mode = Animation.LOOP_LINEAR
	var tree := _add_tree(brain, _machine())
	await ticks(2)
	for _hit in 2:
		brain.take_hit(1)
		await ticks(9)
		check_eq(tree[PLAYBACK].get_current_node(), "Flinch")
		check_near(pose_of(brain), 0.5, 0.01, "the pose")
	brain.kill()
	await seconds(1.5)
	check_near(pose_of(brain), 1.0, 0.01, "the corpse's pose")
	brain.reset()
	check(tree[PLAYBACK].get_current_node() in ["Stand", "Stroll"], "it is up again")


func test_a_tree_keeps_time_through_a_pause_a_reparent_and_a_speed_scale():
	add_target(NEAR)
	var brain := add_fighter()
	_add_tree(brain, _machine())
	player_of(brain).speed_scale = 2
	await until_phase(brain, "windup")
	brain.time_scale = 0
	await ticks(20)
	brain.time_scale = 1
	await ticks(3)
	body_of(brain).reparent(add(Node3D.new()))
	await until_phase(brain, "active")
	check_near(pose_of(brain), 0.4, 0.04, "the pose at the hit")


func test_an_inactive_tree_leaves_the_rig_to_the_player():
	add_target(NEAR)
	var brain := add_fighter()
	_add_tree(brain, _machine()).active = false
	await until_phase(brain, "active")
	check_eq(player_of(brain).current_animation, "atk")


func test_a_tree_with_no_state_machine_is_left_to_the_game_with_one_warning():
	expect_warning("has no state machine")
	var player := add_target(NEAR)
	var brain := add_fighter()
	var tree := _add_tree(brain, _blend_tree(_clip("wat")))
	await until(func(): return player.hits.size() == 2)
	check_eq(player_of(brain).current_animation, "")
	check_eq(tree.callback_mode_process, AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE)


## Lets it fight beside a twin that has only a player, then frees them both.
func _check_like_a_player(brain: EnemyBrain, tree: AnimationTree, playback: String) -> void:
	var twin := add_fighter("melee_arc", Vector3(40, 0, 0))
	var players := [add_target(NEAR), add_target(Vector3(40, 0, 0) + NEAR)]
	var fired := add_method_keys(brain.get_node("../Model"), tree, "atk", [0.0, 0.2, 0.7])
	var heard := record(brain)
	var twin_heard := record(twin)
	for swing in [1, 2]:
		await until_signal(heard, "hit_landed", swing)
		check_eq(tree[playback].get_current_node(), "Slash")
		check_near(pose_of(brain), pose_of(twin), 0.001, "the pose")
	await until_signal(heard, "attack_finished", 2)
	var timing := func(event): return [event.name, event.tick]
	check_eq(heard.events.map(timing), twin_heard.events.map(timing))
	check_eq(fired, [0.0, 0.2, 0.7, 0.0, 0.2, 0.7], "the method keys")
	for node in players + [body_of(brain), body_of(twin)]:
		node.free()


func _add_tree(brain: EnemyBrain, root: AnimationRootNode, uses_player := true) -> AnimationTree:
	var tree := AnimationTree.new()
	tree.tree_root = root
	if uses_player:
		tree.anim_player = "../Model/AnimationPlayer"
	body_of(brain).add_child(tree)
	return tree


func _machine(states := STATES) -> AnimationNodeStateMachine:
	var machine := AnimationNodeStateMachine.new()
	for state in states:
		machine.add_node(state, _clip(states[state]))
	return machine


func _blend_tree(body: AnimationRootNode) -> AnimationNodeBlendTree:
	var graph := AnimationNodeBlendTree.new()
	graph.add_node("Body", body)
	graph.add_node("Pace", AnimationNodeTimeScale.new())
	graph.connect_node("Pace", 0, "Body")
	graph.connect_node("output", 0, "Pace")
	return graph


func _clip(clip: String) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = clip
	return node


func _transition(is_automatic: bool, fade := 0.0) -> AnimationNodeStateMachineTransition:
	var transition := AnimationNodeStateMachineTransition.new()
	transition.switch_mode = AnimationNodeStateMachineTransition.SWITCH_MODE_AT_END
	transition.xfade_time = fade
	if is_automatic:
		transition.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
	return transition
