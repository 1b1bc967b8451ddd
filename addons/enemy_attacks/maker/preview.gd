@tool
extends SubViewportContainer
## Shows a source as it plays a clip, facing as an enemy should: at you, or to the right.

const Source := preload("source.gd")
const FIELD_OF_VIEW := 30.0

var _viewport := SubViewport.new()
var _camera := Camera3D.new()
var _shown: Node


func _init() -> void:
	stretch = true
	_viewport.own_world_3d = true
	_viewport.transparent_bg = true
	_viewport.msaa_3d = Viewport.MSAA_4X
	_camera.fov = FIELD_OF_VIEW
	_camera.environment = Environment.new()
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = Color.DARK_GRAY
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-20, -25, 0)
	_camera.add_child(sun)
	_viewport.add_child(_camera)
	add_child(_viewport)


func take(source: Source) -> void:
	if _shown:
		_shown.free()
	_shown = source.node
	_viewport.add_child(_shown)


## Once the source has been fitted.
func frame(source: Source) -> void:
	var room := custom_minimum_size
	if source.is_sprite():
		_shown.scale = Vector2.ONE * room.x * 0.6 / maxf(source.box.size.y, source.box.size.x * 2)
		_shown.position = room / 2 - source.box.get_center() * _shown.scale
		return
	var height: float = source.figure.height
	var middle: Vector3 = Vector3.UP * (height / 2 - source.figure.lift)
	var distance := height * 1.1 / tan(deg_to_rad(FIELD_OF_VIEW / 2))
	_camera.near = distance / 100
	_camera.far = distance * 10
	_camera.look_at_from_position(middle + Vector3(0.5, 0.25, 1).normalized() * distance, middle)
