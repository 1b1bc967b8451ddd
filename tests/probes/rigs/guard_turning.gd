extends "res://tests/harness/probe_2d.gd"
## A guard looks the way that it walks, and its figure stays over its shape.

## The picture is 100 pixels wide, and the figure stands this far from its left edge.
const FIGURE_X := 30.0


func before_each():
	add_slab()


func test_an_off_centre_sprite_turns_on_the_spot():
	for is_centred in [true, false]:
		for by_offset in [true, false]:
			for shape_x in [0.0, 8.0]:
				var guard := add_guard()
				guard.get_node("../Shape").position.x = shape_x
				var picture := _add_picture(guard, guard.get_parent())
				picture.centered = is_centred
				picture.scale = Vector2(2, 2)
				var shift := (50 if is_centred else 0) - FIGURE_X
				picture.position.x = shape_x + (0.0 if by_offset else 2 * shift)
				picture.offset.x = shift if by_offset else 0.0
				await _check_turns(guard, picture)


func test_an_off_centre_holder_turns_on_the_spot():
	var guard := add_guard()
	var holder := Node2D.new()
	holder.position.x = 50 - FIGURE_X
	guard.add_sibling(holder)
	await _check_turns(guard, _add_picture(guard, holder))


func test_a_negative_scale_on_the_body_or_above_it():
	for scales in [[-1, 1], [1, -1], [-2, -1]]:
		var guard := add_guard()
		var parent: Node2D = add(Node2D.new())
		parent.scale.x = scales[1]
		guard.get_parent().reparent(parent, false)
		guard.get_parent().scale.x = scales[0]
		var picture := _add_picture(guard, guard.get_parent())
		picture.offset.x = 50 - FIGURE_X
		await _check_turns(guard, picture)


func test_a_copy_of_a_mirrored_guard_turns_on_the_spot():
	var guard := add_guard(0, 0, {"facing": -1})
	_add_picture(guard, guard.get_parent()).offset.x = 50 - FIGURE_X
	await ticks(3)
	var copy := add(guard.get_parent().duplicate())
	await _check_turns(copy.get_node("EnemyBrain2D"), copy.get_node("Picture"))


func test_a_clip_that_moves_the_sprite_forward_is_mirrored():
	var guard := add_guard(0, 0, {"facing": -1})
	var picture := _add_picture(guard, guard.get_parent())
	var model := Build.rig({"walk": 1.0, "attack": 1.0})
	var walk: Animation = model.get_node("AnimationPlayer").get_animation("walk")
	walk.track_set_path(0, "../Picture:offset:x")
	guard.add_sibling(model)
	await ticks(31)
	check_near(picture.offset.x, -0.5, 0.03, "the offset")


func _add_picture(guard: EnemyBrain2D, parent: Node) -> Sprite2D:
	sprite(guard).free()
	var picture := Sprite2D.new()
	picture.name = "Picture"
	picture.texture = ImageTexture.create_from_image(Image.create(100, 8, false, Image.FORMAT_L8))
	parent.add_child(picture)
	return picture


func _check_turns(guard: EnemyBrain2D, picture: Sprite2D) -> void:
	for facing in [1, -1, -1, 1]:
		guard.facing = facing
		guard.refresh()
		await ticks(3)
		var frame := picture.get_rect()
		var x := frame.end.x - FIGURE_X if picture.flip_h else frame.position.x + FIGURE_X
		var middle: float = guard.get_node("../Shape").global_position.x
		check_near(picture.to_global(Vector2(x, 0)).x, middle, 0.01, "the figure")
		var looks := signf(picture.global_transform.x.x) * (-1 if picture.flip_h else 1)
		check_eq(int(looks), facing, "the way that it looks")
	guard.get_parent().free()
