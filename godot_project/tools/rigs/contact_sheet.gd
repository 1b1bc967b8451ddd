extends SceneTree
## Draws the poses of some models side by side: `-- OUTPUT.png MODEL_ID...`, one row a model.

const CELL := Vector2i(150, 170)
const COLUMNS := 12


func _init() -> void:
	var arguments := OS.get_cmdline_user_args()
	var model_ids := arguments.slice(1)
	var sheet := SubViewport.new()
	sheet.size = CELL * Vector2i(COLUMNS, model_ids.size())
	sheet.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(sheet)
	await process_frame
	for row in model_ids.size():
		var model: PackedScene = load("res://models/%s.glb" % model_ids[row])
		var moments := _moments(model_ids[row], model).slice(0, COLUMNS)
		for column in moments.size():
			var cell := SubViewportContainer.new()
			cell.position = CELL * Vector2i(column, row)
			sheet.add_child(cell)
			_draw_pose(cell, model, moments[column][0], moments[column][1])
	await process_frame
	await RenderingServer.frame_post_draw
	quit(sheet.get_texture().get_image().save_png(arguments[0]))


## Pairs of a clip and a fraction of it: each attack at both ends of its window, then the rest.
func _moments(model_id: String, model: PackedScene) -> Array:
	var figure := model.instantiate()
	var tokens := Array(figure.get_node("AnimationPlayer").get_animation_list())
	figure.free()
	var moments: Array = [["", 0.0]]
	var table: JSON = load("res://data/enemy_attacks.json")
	for id: String in table.data.enemies:
		if load("res://data/enemies/%s.tres" % id).model_id != model_id:
			continue
		for attack: Dictionary in table.data.enemies[id].attacks:
			if "windup_frac" in attack and attack.clip in tokens:
				moments.append([attack.clip, attack.windup_frac])
				moments.append(
					[attack.clip, lerpf(attack.windup_frac, attack.damage_end_frac, 0.6)]
				)
				tokens.erase(attack.clip)
	for token: String in tokens:
		if token not in ["dmg", "wat"]:
			moments.append([token, 0.6])
	return moments


func _draw_pose(cell: Control, model: PackedScene, token: String, fraction: float) -> void:
	var view := SubViewport.new()
	view.size = CELL
	view.own_world_3d = true
	cell.add_child(view)
	var figure: Node3D = model.instantiate()
	figure.rotation_degrees.y = 40
	view.add_child(figure)
	var height := 0.0
	for part: MeshInstance3D in figure.find_children("*", "MeshInstance3D"):
		height = maxf(height, (part.global_transform * part.get_aabb()).end.y)
	_stage(view, maxf(height, 1.7))
	if token:
		var player: AnimationPlayer = figure.get_node("AnimationPlayer")
		player.play(token, -1, 0.0)
		player.seek(fraction * player.current_animation_length, true)
	var label := Label.new()
	label.text = token
	view.add_child(label)


func _stage(view: SubViewport, height: float) -> void:
	var ground := MeshInstance3D.new()
	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE * 20
	plane.material = StandardMaterial3D.new()
	plane.material.albedo_color = Color("6f7468")
	ground.mesh = plane
	view.add_child(ground)
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-55, -30, 0)
	sun.light_energy = 0.8
	view.add_child(sun)
	var camera := Camera3D.new()
	camera.set_orthogonal(height * 1.75, 0.1, 30)
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.6, 0.6, 0.7)
	view.add_child(camera)
	var middle := Vector3.UP * height * 0.6
	camera.look_at_from_position(middle + Vector3(0, 5, 8), middle)
