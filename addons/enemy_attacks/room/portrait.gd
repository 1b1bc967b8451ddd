extends SubViewport
## One still picture of a model, or of the stand-in.

const Figure := preload("arena/figure.gd")
const Library := preload("library.gd")
const Scenery := preload("arena/scenery.gd")
const FIELD_OF_VIEW := 24.0

var _model: Node3D


func _init(model: Node3D) -> void:
	size = Vector2i(192, 192)
	own_world_3d = true
	transparent_bg = true
	msaa_3d = MSAA_4X
	render_target_update_mode = UPDATE_ONCE
	_model = model if model else Figure.new(Figure.ENEMY, 0.5)
	_model.process_mode = PROCESS_MODE_DISABLED
	for brain in _model.find_children("", "EnemyBrain", true, false):
		brain.free()
	add_child(_model)
	Scenery.light(self, false)


func _ready() -> void:
	var bounds := Library.bounds_of(_model)
	var distance := maxf(bounds.size.length(), 0.1) * 0.42 / tan(deg_to_rad(FIELD_OF_VIEW / 2))
	var camera := Camera3D.new()
	camera.fov = FIELD_OF_VIEW
	add_child(camera)
	var eye := bounds.get_center() + Vector3(0.65, 0.4, 1).normalized() * distance
	camera.look_at_from_position(eye, bounds.get_center())
