extends SceneTree
## Takes patrol.png, into the folder that is its argument: the platformer as its first blow lands.

const Platformer := preload("res://platformer/platformer.gd")


func _initialize() -> void:
	var level: Platformer = load("res://platformer/platformer.tscn").instantiate()
	root.add_child(level)
	await level.ready
	level.get_node("%Boxes").button_pressed = true
	# The hero stands still, so that a guard comes to it.
	level.autopilot.set_physics_process(false)
	level.hero.position.x = 356
	var officer: EnemyBrain2D = level.get_node("Officer/EnemyBrain2D")
	await officer.hit_landed
	await RenderingServer.frame_post_draw
	var path := OS.get_cmdline_user_args()[0].path_join("patrol.png")
	quit(root.get_texture().get_image().save_png(path))
