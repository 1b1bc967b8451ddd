@abstract
extends SceneTree
## Runs the real demo, and draws only the frames that a picture needs.

const Main := preload("res://main.gd")
const Enemy := preload("res://enemy/enemy.gd")

var demo: Main
var camera: Camera3D

## Takes the pictures, and writes them into `folder`. `only` holds the tool's other arguments.
@abstract func shoot(folder: String, only: PackedStringArray) -> void


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	@warning_ignore("redundant_await")
	await shoot(arguments[0], arguments.slice(1))
	quit()


## Replaces the demo with a new one that has no menu, and whose camera stands still.
func open_demo(fight_seed: int, waves: Array) -> void:
	if demo:
		demo.free()
	demo = load("res://main.tscn").instantiate()
	root.add_child(demo)
	demo.director.seed = fight_seed
	demo.autopilot.random.seed = fight_seed
	demo.close_menu(true)
	demo.waves.start(waves)
	camera = demo.get_node("Camera")
	camera.set_physics_process(false)


func wait(seconds: float) -> void:
	for _tick in roundi(seconds * Engine.physics_ticks_per_second):
		await physics_frame


## The next frame.
func capture() -> Image:
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	return root.get_texture().get_image()


## Writes the next frame as a WebP of this size.
func photograph(path: String, size: Vector2i) -> void:
	var picture := await capture()
	picture.resize(size.x, size.y, Image.INTERPOLATE_LANCZOS)
	report(picture.save_webp(path, true, 0.85), path)


func report(error: Error, path: String) -> void:
	if error != OK:
		push_error("Cannot write %s: %s" % [path, error_string(error)])
