@tool
extends "source.gd"
## The frames of a side-view guard, which are measured by their opaque pixels.

## A guard is about this many tiles tall.
const TILES_TALL := 1.4
## A column of pixels is part of the body if it spans this share of the height, unlike a weapon's.
const SHARE_OF_HEIGHT := 0.4
## It stands in for the body of frames that cannot be read.
const USUAL_BODY := Rect2(-16, -32, 32, 64)

## The pixels that it covers as it idles, from the middle of a frame.
var box := USUAL_BODY

var _frames: SpriteFrames
var _idle := ""


## `from` is the file that was chosen: the frames' own, or a scene that shows them.
func _init(from: String, frames: SpriteFrames) -> void:
	path = frames.resource_path
	_frames = frames
	node = AnimatedSprite2D.new()
	node.sprite_frames = frames
	node.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	node.animation_finished.connect(node.play)
	for clip in frames.get_animation_names():
		if frames.get_frame_count(clip) > 0:
			clips.append(clip)
	if clips.is_empty():
		fault = "%s has no frames." % from
	elif frames.is_built_in():
		fault = "The SpriteFrames are inside %s. Save them as a file of their own first." % from


func is_sprite() -> bool:
	return true


func fit(idle: String) -> void:
	_idle = idle if idle else clips[0]
	var drawn := _drawn(_idle, 0, true)
	box = drawn if drawn.has_area() else USUAL_BODY
	size = maxf(2 ** roundf(log(box.size.y / TILES_TALL) / log(2)), 1)


func body() -> Dictionary:
	return {"radius": box.size.x / 2, "tile_size": size}


func attack(clip: String) -> Dictionary:
	var fronts := PackedFloat64Array(range(_frames.get_frame_count(clip)).map(_front.bind(clip)))
	var frames := EnemyAttacksInternalMaker.measure_frames(fronts, _front(0, _idle))
	return {"clip": clip, "frame_count": fronts.size()}.merged({"frames": frames} if frames else {})


func play(clip: String) -> void:
	node.flip_h = is_turned
	if clip:
		node.stop()
		node.play(clip)


func scene_text(id: String, _stats_path: String, own_clips: Dictionary) -> String:
	var text := "[gd_scene format=3]\n\n"
	text += line('[ext_resource type="SpriteFrames" path=%s id="frames"]', [path])
	text += line('\n[sub_resource type="RectangleShape2D" id="shape"]\nsize = %s', [box.size])
	text += line('\n[node name=%s type="CharacterBody2D"]', [node_name(id)])
	text += '\n[node name="CollisionShape2D" type="CollisionShape2D" parent="."]\n'
	text += line('position = %s\nshape = SubResource("shape")', [Vector2(0, -box.size.y / 2)])
	text += '\n[node name="AnimatedSprite2D" type="AnimatedSprite2D" parent="."]\n'
	text += line("position = %s", [-Vector2(box.get_center().x, box.end.y)])
	text += line('sprite_frames = ExtResource("frames")\nanimation = %s', [StringName(_idle)])
	text += '\n[node name="EnemyBrain2D" type="EnemyBrain2D" parent="."]\n'
	text += line("logic = %s\ntile_size = %s\nclips = %s", [id, size, own_clips])
	return text + ("art_faces_left = true\n" if is_turned else "")


## How far ahead of the body's middle a frame is drawn.
func _front(frame: int, clip: String) -> float:
	var drawn := _drawn(clip, frame, false)
	var middle := box.get_center().x
	return middle - drawn.position.x if is_turned else drawn.end.x - middle


## The opaque part of a frame, from its middle.
func _drawn(clip: String, frame: int, is_body_only: bool) -> Rect2:
	var texture := _frames.get_frame_texture(clip, frame)
	var image := texture.get_image() if texture else null
	if image == null or image.is_compressed() and image.decompress() != OK:
		return Rect2()
	var used := image.get_used_rect()
	var is_tall := func(x: int) -> bool:
		var column := image.get_region(Rect2i(x, used.position.y, 1, used.size.y))
		return column.get_used_rect().size.y >= used.size.y * SHARE_OF_HEIGHT
	var tall := range(used.position.x, used.end.x).filter(is_tall) if is_body_only else []
	if tall:
		used = Rect2i(tall[0], used.position.y, tall[-1] + 1 - tall[0], used.size.y)
	var margin: Vector2 = texture.margin.position if texture is AtlasTexture else Vector2.ZERO
	var corner := Vector2(used.position) + margin - texture.get_size() / 2
	return Rect2(corner, used.size) if used.has_area() else Rect2()
