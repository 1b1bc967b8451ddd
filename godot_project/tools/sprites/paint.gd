extends SceneTree
## Writes the platformer's pictures. Once they are imported, assemble.gd makes resources of them.

const Canvas := preload("canvas.gd")
const Cast := preload("cast.gd")
const Poses := preload("poses.gd")
const Props := preload("props.gd")

const MOST_FRAMES := 8


func _initialize() -> void:
	for name: String in Cast.FIGURES:
		_save(_sheet(Cast.FIGURES[name]), name)
	for name in Props.THINGS:
		_save(Props.thing(name), name)
	_save(Props.tiles(), "tiles")


## A row for each animation.
func _sheet(figure: Dictionary) -> Image:
	var rows := Poses.of(figure).values()
	var sheet := Canvas.new(Vector2i(MOST_FRAMES, rows.size()) * Cast.FRAME).image
	for row in rows.size():
		for column: int in rows[row].size():
			var frame := Cast.new(figure, rows[row][column]).paint()
			var place := Vector2i(column, row) * Cast.FRAME
			sheet.blit_rect(frame, Rect2i(Vector2i.ZERO, Cast.FRAME), place)
	return sheet


func _save(image: Image, name: String) -> void:
	if image.save_png("res://platformer/art/%s.png" % name) != OK:
		push_error("could not write %s.png" % name)
