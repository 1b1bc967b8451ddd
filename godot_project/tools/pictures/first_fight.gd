extends SceneTree
## Photographs the quick start's level at its first hit, into the folder that is its argument.


func _initialize() -> void:
	root.size = Vector2i(960, 540)
	var level: Node = load("res://level.tscn").instantiate()
	root.add_child(level)
	await level.find_child("EnemyBrain", true, false).hit_landed
	for _frame in 3:
		await RenderingServer.frame_post_draw
	var path := OS.get_cmdline_user_args()[0].path_join("fight.webp")
	if root.get_texture().get_image().save_webp(path, true, 0.9) != OK:
		push_error("%s cannot be written" % path)
	quit()
