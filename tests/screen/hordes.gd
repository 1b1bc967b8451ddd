extends "res://tests/probes/hordes/support/hordes.gd"
## What the stock shaders show.


func before_each():
	use_rat()


func color_at(pixel: Vector2) -> Color:
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	var share := pixel / get_viewport().get_visible_rect().size
	return image.get_pixelv(Vector2i(share * Vector2(image.get_size())))


func test_a_sprite_shows_each_clips_frame_upright_and_far_from_where_it_began():
	var frames := SpriteFrames.new()
	var colors := {"idle": Color.GREEN, "death": Color.BLUE}
	for clip in colors:
		var image := Image.create_empty(64, 64, false, Image.FORMAT_RGBA8)
		image.fill(Color.YELLOW)
		image.fill_rect(Rect2i(0, 0, 64, 32), colors[clip])
		frames.add_animation(clip)
		frames.add_frame(clip, ImageTexture.create_from_image(image), 10)
	var look := {"sprite_frames": frames, "sprite_offset": Vector2(0, -32)}
	var horde := add_horde(look, EnemyHorde2D.new())
	horde.spawn(Vector2.ZERO)
	await ticks(3)
	var camera: Camera2D = add(Camera2D.new())
	camera.position = Vector2(5000, 5000)
	var id: int = horde.spawn(camera.position)
	await ticks(2)
	var feet := get_viewport().get_visible_rect().get_center()
	check_eq(await color_at(feet + Vector2(0, -48)), Color.GREEN, "its head")
	check_eq(await color_at(feet + Vector2(0, -16)), Color.YELLOW, "its legs")
	horde.hit_member(id, 1000)
	await seconds(0.5)
	check_eq(await color_at(feet + Vector2(0, -48)), Color.BLUE, "its death")


func test_a_mesh_keeps_its_colour_stands_on_the_floor_and_warns_of_its_attack():
	var camera: Camera3D = add(Camera3D.new())
	camera.look_at_from_position(Vector3(0, 1, 6), Vector3(0, 1, 0))
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	var arrays := CapsuleMesh.new().get_mesh_arrays()
	arrays[Mesh.ARRAY_COLOR] = PackedColorArray()
	arrays[Mesh.ARRAY_COLOR].resize(arrays[Mesh.ARRAY_VERTEX].size())
	arrays[Mesh.ARRAY_COLOR].fill(Color.CYAN)
	var material := StandardMaterial3D.new()
	material.albedo_color = Color.MAGENTA
	material.vertex_color_use_as_albedo = true
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.surface_set_material(0, material)
	add_horde({"mesh": mesh}).spawn(Vector3.ZERO)
	await ticks(2)
	var chest := camera.unproject_position(Vector3(0, 1.5, 0))
	var calm := await color_at(chest)
	check(calm.b > 0.8 and calm.r < 0.1 and calm.g < 0.1, "%s is blue" % calm)
	check_eq((await color_at(camera.unproject_position(Vector3(0, -0.3, 0)))).v, 0, "below it")
	add_target(Vector3(0, 0, -1.5))
	await seconds(0.3)
	check((await color_at(chest)).r > 0.5, "it glows")
