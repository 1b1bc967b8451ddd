extends "res://tests/harness/duel.gd"
## Marks on slopes, seen from above. The ground is black, and hides what is under it.

const SLOPE := 0.45

var _camera: Camera3D


func before_each():
	_camera = add(Camera3D.new())
	_camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	_camera.size = 12
	_camera.look_at_from_position(Vector3(0, 20, 3), Vector3(0, 0, 3), Vector3.BACK)
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR


func test_an_arc_goes_over_a_ridge_and_not_onto_the_roof():
	_add_ridge(1, 2)
	add_wall(Vector3(0, 3.5, 3), Vector3(20, 0.2, 20))
	duel(20, {"attacks": [{"hit_reach": 6, "telegraph_hold": 9}]})
	body.add_child(ArcHitArea.new())
	brain.start_attack()
	# The camera's near plane cuts off whatever floats over the ground.
	for z in [0.6, 1.5, 2.5, 3.0, 3.6, 4.5, 5.6]:
		_camera.near = 20 - maxf(2 - absf(z - 3), 0) * SLOPE - 0.2
		check(await _is_lit(Vector3(0.1, 0, z)), "it lies on the ground at %s m" % z)


func test_the_mark_of_a_shot_at_a_higher_target_is_not_hidden_by_a_ridge():
	_add_ridge(1, 2)
	duel(9, {"attacks": [{"kind": "projectile", "max_range": 9, "telegraph_hold": 9}]})
	target.position.y = 0.5
	body.add_child(ArcHitArea.new())
	brain.start_attack()
	check(await _is_lit(Vector3(0, 0, 2.4)), "it shows on the ridge")


func test_a_pool_lies_on_the_slope_that_it_is_cast_on():
	_add_ridge(1, 8)
	var pool := {"shape": "pool", "origin": "target", "radius": 2, "duration": 9}
	duel(5)
	target.position.y = 4 * SLOPE
	use_table(
		{"foe": {"attacks": [{"tech": "pool", "max_range": 9}]}}, {"techniques": {"pool": pool}}
	)
	brain.refresh()
	brain.start_attack()
	await until_signal(events, "shot_released")
	for z in [3.3, 6.7]:
		_camera.near = 20 - (z - 1) * SLOPE - 0.2
		check(await _is_lit(Vector3(0, 0, z)), "it lies on the ground at %s m" % z)


func _add_ridge(start: float, half: float) -> void:
	var prism := PrismMesh.new()
	prism.size = Vector3(2 * half, half * SLOPE, 20)
	var look := MeshInstance3D.new()
	look.mesh = prism
	look.material_override = StandardMaterial3D.new()
	look.material_override.albedo_color = Color.BLACK
	look.material_override.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	look.position = Vector3(0, prism.size.y / 2, start + half)
	look.rotation.y = PI / 2
	look.create_trimesh_collision()
	add(look)


func _is_lit(point: Vector3) -> bool:
	await ticks(2)
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	var share := _camera.unproject_position(point) / get_viewport().get_visible_rect().size
	return image.get_pixelv(Vector2i(share * Vector2(image.get_size()))).v > 0.05
