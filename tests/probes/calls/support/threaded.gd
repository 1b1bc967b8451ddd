extends SceneTree
## Orders and steps from outside the physics tick. Prints what came of them.


func _initialize() -> void:
	await process_frame
	_add(StaticBody3D.new(), CollisionShape3D.new(), WorldBoundaryShape3D.new())
	var ground := _add(StaticBody2D.new(), CollisionShape2D.new(), WorldBoundaryShape2D.new())
	ground.position.y = 10
	var enemy := EnemyBrain.new()
	enemy.enemy_data = EnemyBrainStats.new()
	enemy.use_move_and_slide = true
	var body := _add(CharacterBody3D.new(), CollisionShape3D.new(), CapsuleShape3D.new())
	body.position.y = 1
	body.add_child(enemy)
	var guard := EnemyBrain2D.new()
	_add(CharacterBody2D.new(), CollisionShape2D.new(), RectangleShape2D.new()).add_child(guard)
	await _frames(10)
	enemy.take_hit(1, Vector3(5, 0, 0))
	guard.start_attack()
	await _frames(30)
	print("pushed: ", body.position.x > 0.1)
	var director := enemy.get_director()
	director.manual_step = true
	await _frames(2)
	for brain in [enemy, guard]:
		brain.start_attack()
		brain.attack_finished.connect(func(_id): print("finished: ", brain.get_class()))
	director.step(3.0)
	await _frames(2)
	quit()


func _frames(count: int) -> void:
	for _frame in count:
		await process_frame


func _add(body: Node, collider: Node, shape: Resource) -> Node:
	collider.shape = shape
	body.add_child(collider)
	root.add_child(body)
	return body
