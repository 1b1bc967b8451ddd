extends "support/duel.gd"
## How and when a game builds its enemies, and what it gets wrong.

const SUBCLASS := """extends EnemyBrain
var calls := {}
func _init(): attack_started.connect(func(_id): calls.signal = get_phase())
func _enter_tree(): calls.enter = true
func _ready(): set_health(40)
func _physics_process(_delta): calls.state = get_state()
func _notification(what):
	if what == NOTIFICATION_PREDELETE: calls.damage_scale = damage_scale
func _exit_tree(): calls.exit = get_health()
"""


func test_data_model_and_position_set_after_add_child_fight_as_if_set_before():
	var stories := []
	for is_late in [false, true]:
		var player := add_target(Vector3(6, 0, 6))
		var brain := make_fighter("lunge", Vector3(1, 0, 2))
		var body := body_of(brain)
		if is_late:
			var model := body.get_node("Model")
			body.remove_child(model)
			body.position = Vector3(30, 9, 0)
			brain.enemy_data = null
			add(body)
			check_eq(brain.get_state(), EnemyBrain.IDLE)
			brain.enemy_data = Build.stats({"id": "lunge"})
			body.add_child(model)
			body.position = Vector3(1, 0, 2)
		else:
			add(body)
		var heard := record(brain)
		await until_signal(heard, "attack_finished", 2)
		var first := heard.tick("state_changed")
		stories.append(heard.events.map(func(it): return [it.name, it.tick - first]))
		check_near(body.position, Vector3(5.3, 0, 5.3), 0.3, "its place")
		body.free()
		player.free()
	check_eq(stories[1], stories[0])


func test_a_model_that_arrives_later_is_played_after_refresh():
	add_target(NEAR)
	var brain := add_enemy("melee_arc", Vector3.ZERO, {}, {})
	await ticks(5)
	body_of(brain).add_child(Build.rig(CLIPS))
	brain.refresh()
	await until_phase(brain, "active")
	check_near(pose_of(brain), 0.4, 0.02, "the pose")


func test_a_pooled_enemy_is_as_new_a_thousand_times():
	time_limit = 600
	add_target(NEAR)
	var brain := add_fighter()
	var body := body_of(brain)
	body.add_child(ArcHitArea.new())
	var memory := []
	for life in 1000:
		await ticks(1 + life % 3)
		brain.kill()
		remove_child(body)
		brain.reset()
		body.transform = Transform3D.IDENTITY
		add_child(body)
		if life in [100, 997]:
			memory.append(
				[Performance.get_monitor(Performance.OBJECT_COUNT), OS.get_static_memory_usage()]
			)
	check_eq(memory[1][0], memory[0][0], "the count of objects")
	check_near(memory[1][1], memory[0][1], 2048, "bytes of Godot's memory")
	check_eq([brain.get_health(), brain.get_state()], [100, EnemyBrain.IDLE])
	var heard := record(brain)
	await until_signal(heard, "attack_finished")
	check_eq(heard.names(), LANDED)
	check_eq(ticks_to(heard, "hit_landed"), 36)


func test_an_enemy_in_the_pool_does_nothing():
	var player := add_target(NEAR)
	var brain := add_fighter()
	await until_phase(brain, "windup")
	remove_child(body_of(brain))
	await seconds(2)
	check_eq(player.hits, [])
	var heard := record(brain)
	body_of(brain).free()
	check_eq(heard.names(), ["attack_cancelled"])


func test_a_level_loaded_and_instantiated_on_threads():
	var level := Node3D.new()
	var brain := make_fighter()
	brain.set_script(script_of("extends EnemyBrain\nfunc _init(): get_health()"))
	for node in [body_of(brain), EnemyDirector.new(), EnemyAttackRegistry.new()]:
		level.add_child(node)
	body_of(brain).add_child(ArcHitArea.new())
	for node in level.find_children("*", "", true, false):
		node.owner = level
	var packed := PackedScene.new()
	packed.pack(level)
	level.free()
	var path := scratch_folder.path_join("level.tscn")
	ResourceSaver.save(packed, path)
	ResourceLoader.load_threaded_request(path, "", true)
	var scene: PackedScene = ResourceLoader.load_threaded_get(path)
	var threads := [Thread.new(), Thread.new(), Thread.new()]
	for thread in threads:
		thread.start(_instantiate.bind(scene))
	var player := add_target(NEAR)
	for thread in threads:
		add(thread.wait_to_finish())
	await until(func(): return player.hits.size() >= 3)


func test_threads_give_orders_to_enemies_of_their_own_at_the_same_time():
	var refresh_often := func(brain):
		for _time in 2000:
			brain.refresh()
			brain.set_health(50)
		var health = brain.get_health()
		body_of(brain).free()
		return health
	var threads := [Thread.new(), Thread.new(), Thread.new()]
	for thread in threads:
		var brain := make_fighter()
		body_of(brain).add_child(ArcHitArea.new())
		thread.start(refresh_often.bind(brain))
	check_eq(threads.map(func(thread): return thread.wait_to_finish()), [50, 50, 50], "health")


func test_a_duplicate_of_a_fighting_enemy_fights_by_itself():
	add_target(NEAR)
	var brain := add_fighter()
	await until_phase(brain, "windup")
	var copy: EnemyBrain = add(body_of(brain).duplicate()).get_node("EnemyBrain")
	brain.kill()
	await until_phase(copy, "active")
	check_near(pose_of(copy), 0.4, 0.02, "the copy's pose")


func test_a_script_that_extends_the_brain():
	add_target(NEAR)
	var brain := make_fighter()
	brain.set_script(script_of(SUBCLASS))
	add(body_of(brain))
	await until_signal(record(brain), "hit_landed")
	var calls: Dictionary = brain.calls
	body_of(brain).free()
	var expected := {
		"signal": "telegraph", "enter": true, "state": 2, "damage_scale": 1.0, "exit": 40
	}
	check_eq(calls, expected)


func test_no_enemy_data_is_one_message_and_the_enemies_still_fight():
	expect_warning("Give it an EnemyBrainStats")
	var player := add_target(NEAR)
	for side in [0, 2]:
		add_fighter("melee_arc", NEAR * side).enemy_data = null
	await until(func(): return player.hits.size() == 2)


func test_a_parent_that_is_no_body_is_one_message_and_every_method_is_harmless():
	expect_warning("Move it under the enemy's body")
	var brain: EnemyBrain = add(EnemyBrain.new())
	brain.enemy_data = Build.stats({})
	await ticks(3)
	for method in ClassDB.class_get_method_list("EnemyBrain", true):
		if method.args.size() == method.default_args.size():
			brain.call(method.name)
	check_eq(brain.take_hit(5), 0)
	await ticks(3)


func test_a_named_table_that_is_missing_is_one_message_and_the_last_table_stays():
	expect_error("correct the path")
	var registry := EnemyAttackRegistry.new()
	registry.table_path = "res://no_such_table.json"
	add(registry)
	add_target(NEAR)
	var heard := record(add_fighter("lunge"))
	await until_signal(heard, "hit_landed")
	check_eq(heard.args("attack_started"), ["lunge"])


func _instantiate(scene: PackedScene) -> Node:
	scene.instantiate().free()
	var level := scene.instantiate()
	level.find_child("EnemyBrain").set_health(50)
	return level
