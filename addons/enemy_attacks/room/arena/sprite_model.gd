extends Node3D
## A top-down enemy's art as a model: a card that faces the camera, and shows the direction that
## the enemy is seen from. Its AnimationPlayer has empty clips of the art's lengths, for a 3D brain.

const SETTINGS: Array[String] = [
	"clips", "directions", "art_faces_left", "rotates_art", "animation_player", "pixels_per_metre"
]
## The most pixels along a side of the card.
const RESOLUTION := 512.0

## Those properties of its own brain, which is gone.
var settings := {}
var look := Node2D.new()

var _art: EnemyAttacksInternalArt
var _canvas := SubViewport.new()
var _card := MeshInstance3D.new()
var _player := AnimationPlayer.new()


## It frees the root of `scene`, and keeps what that shows without the game's scripts.
func _init(scene: Node) -> void:
	var brain := brain_of(scene)
	var body := brain.get_parent()
	for setting in SETTINGS:
		settings[setting] = brain.get(setting)
	brain.free()
	if body != scene:
		for node: Node in body.find_children("*", "", true, false) + [body]:
			node.owner = null
		body.get_parent().remove_child(body)
		scene.free()
	look.scale = body.scale
	body.replace_by(look)
	body.free()
	for node in look.find_children("*", "", true, false):
		node.set_script(null)
	_canvas.transparent_bg = true
	_canvas.disable_3d = true
	_canvas.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	_canvas.add_child(look)
	# The table's model_scale is for 3D models.
	_card.set_disable_scale(true)
	add_child(_player)
	add_child(_card)
	# Internal, so that the 3D brain does not find the art's own player.
	add_child(_canvas, false, INTERNAL_MODE_BACK)


## The top-down brain of a scene, or null.
static func brain_of(scene: Node) -> EnemyBrainTopDown:
	var brains := scene.find_children("", "EnemyBrainTopDown", true, false)
	return brains[0] if brains and brains[0].get_parent() is Node2D else null


func _ready() -> void:
	_frame_art()
	# A portrait is taken once, before the card has ever been in view.
	_canvas.render_target_update_mode = (
		SubViewport.UPDATE_ALWAYS if can_process() else SubViewport.UPDATE_ONCE
	)
	_art = EnemyAttacksInternalArt.of(look, settings)
	var clips := _art.clips()
	for clip: String in clips:
		var library := clip.get_base_dir()
		if not _player.has_animation_library(library):
			_player.add_animation_library(library, AnimationLibrary.new())
		var animation := Animation.new()
		animation.length = clips[clip]
		_player.get_animation_library(library).add_animation(clip.get_file(), animation)


func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	var turn := global_rotation.y - (camera.global_rotation.y if camera else 0.0)
	var clip := _player.assigned_animation
	var time := _player.current_animation_position if clip else 0.0
	_art.show(clip, time, Vector2(sin(turn), cos(turn)))


## Fits the card round all that the art can show, with the middle of the body's shapes on the floor.
func _frame_art() -> void:
	var shapes := look.find_children("", "CollisionShape2D", false, false)
	look.position = -shapes[0].position * look.scale if shapes else Vector2.ZERO
	var covered := Rect2().grow(1)
	for picture: Node2D in look.find_children("", "Node2D", true, false):
		covered = covered.merge(picture.global_transform * _rect_of(picture))
	var reach := maxf(-covered.position.x, covered.end.x)
	covered = covered.expand(Vector2(reach, 0)).expand(Vector2(-reach, 0))
	if settings.rotates_art:
		covered = Rect2().grow(covered.position.abs().max(covered.end.abs()).length())
	var zoom := RESOLUTION / maxf(covered.size.x, covered.size.y)
	zoom = floorf(zoom) if zoom > 1 else zoom
	_canvas.size = (covered.size * zoom).ceil()
	_canvas.canvas_transform = Transform2D(0, Vector2.ONE * zoom, 0, -covered.position * zoom)

	var quad := QuadMesh.new()
	quad.size = covered.size / settings.pixels_per_metre
	# What hangs below its feet is brought toward the camera, out of the floor.
	var middle := Vector3(0, -covered.get_center().y, covered.end.y)
	quad.center_offset = middle / settings.pixels_per_metre
	var material := StandardMaterial3D.new()
	material.albedo_texture = _canvas.get_texture()
	material.billboard_mode = BaseMaterial3D.BILLBOARD_ENABLED
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	quad.material = material
	_card.mesh = quad
	_card.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF


static func _rect_of(picture: Node2D) -> Rect2:
	var rect := Rect2()
	if picture is Sprite2D:
		return picture.get_rect()
	if picture is Polygon2D:
		for corner: Vector2 in picture.polygon:
			rect = rect.expand(corner + picture.offset)
	var frames: SpriteFrames = picture.sprite_frames if picture is AnimatedSprite2D else null
	for clip in frames.get_animation_names() if frames else PackedStringArray():
		for index in frames.get_frame_count(clip):
			var frame := frames.get_frame_texture(clip, index)
			var drawn := Rect2(Vector2.ZERO, frame.get_size() if frame else Vector2.ZERO)
			var corner: Vector2 = picture.offset - drawn.size / 2 * float(picture.centered)
			if frame is AtlasTexture and frame.region.has_area():
				drawn = Rect2(frame.margin.position, frame.region.size)
			rect = rect.merge(Rect2(corner + drawn.position, drawn.size))
	return rect
