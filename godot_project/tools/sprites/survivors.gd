extends SceneTree
## Writes the sheet of the survivors' field. Once that is imported, `-- assemble` makes SpriteFrames
## of it.

const Canvas := preload("canvas.gd")

const ART := "res://survivors/art/"
const FRAME := Vector2i(24, 24)
const FIGURES := {
	"imp": {"skin": "7fb04f", "size": 3.4, "horns": "e8e0c0"},
	"spitter": {"skin": "a565d6", "size": 4.6, "horns": "ff9ad5"},
	"hero": {"skin": "4fc3f7", "size": 4.2, "horns": "f5c84b"},
}
## Each frame as how far it leans forward, steps and sinks.
const CLIPS := {
	"idle": [Vector3(0, 0, 0), Vector3(0, 0, 0), Vector3(0, 0, 1), Vector3(0, 0, 1)],
	"walk": [Vector3(1, 2, 0), Vector3(1, 0, -1), Vector3(1, -2, 0), Vector3(1, 0, -1)],
	"attack": [Vector3(-2, 0, 1), Vector3(-3, 1, 1), Vector3(5, 2, 0), Vector3(2, 1, 0)],
	"hurt": [Vector3(-3, 1, 0), Vector3(-2, 1, 1)],
	"death": [Vector3(-3, 1, 0), Vector3(-4, 2, 2), Vector3(-5, 2, 4), Vector3(-5, 3, 6)],
}
const COLUMNS := 4
const FRAMES_A_SECOND := 8.0


func _initialize() -> void:
	for name: String in FIGURES:
		var path := ART + name
		var is_assembling := "assemble" in OS.get_cmdline_user_args()
		var error := _assemble(path) if is_assembling else _paint(FIGURES[name], path)
		if error != OK:
			push_error("could not write %s" % path)


func _paint(figure: Dictionary, path: String) -> Error:
	var sheet := Canvas.new(Vector2i(COLUMNS, CLIPS.size()) * FRAME).image
	for row in CLIPS.size():
		var poses: Array = CLIPS.values()[row]
		for column in poses.size():
			var place := Vector2i(column, row) * FRAME
			sheet.blit_rect(_frame(figure, poses[column]), Rect2i(Vector2i.ZERO, FRAME), place)
	return sheet.save_png(path + ".png")


func _frame(figure: Dictionary, pose: Vector3) -> Image:
	var canvas := Canvas.new(FRAME)
	canvas.transform = Transform2D(0, Vector2(FRAME.x / 2.0, FRAME.y - 2))
	var skin := Color(figure.skin)
	var size: float = figure.size
	var middle := Vector2(pose.x, pose.z - size - 3)
	for side: int in [-1, 1]:
		var foot := Vector2(side * (1 + pose.y), -1)
		canvas.limb(middle + Vector2(side, 2), foot, 1.0, skin.darkened(0.45))
		var root := middle + Vector2(side * 0.6, -0.7) * size
		canvas.limb(root, root + Vector2(side, -2.5), 0.8, Color(figure.horns))
	canvas.disc(middle, size, skin.darkened(0.25))
	canvas.disc(middle + Vector2(0.4, -0.8), size - 1, skin)
	for eye: int in [0, 2]:
		canvas.box(middle.x + eye, middle.y - 2, 1, 2, Canvas.INK)
	canvas.outline()
	return canvas.image


func _assemble(path: String) -> Error:
	var frames := SpriteFrames.new()
	frames.remove_animation("default")
	for row in CLIPS.size():
		var clip: String = CLIPS.keys()[row]
		frames.add_animation(clip)
		frames.set_animation_speed(clip, FRAMES_A_SECOND)
		for column: int in CLIPS[clip].size():
			var frame := AtlasTexture.new()
			frame.resource_scene_unique_id = "%s_%d" % [clip, column]
			frame.atlas = load(path + ".png")
			frame.region = Rect2i(Vector2i(column, row) * FRAME, FRAME)
			frames.add_frame(clip, frame)
	return ResourceSaver.save(frames, path + ".tres")
