extends RefCounted
## Paints hard-edged shapes on an image, for pixel art.

const INK := Color("1b1626")

var image: Image
## Applied to every shape.
var transform := Transform2D.IDENTITY


func _init(size: Vector2i) -> void:
	image = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)


## A line with round ends.
func limb(from: Vector2, to: Vector2, radius: float, color: Color) -> void:
	var a := transform * from
	var b := transform * to
	var covers := func(point: Vector2) -> bool:
		return point.distance_to(Geometry2D.get_closest_point_to_segment(point, a, b)) <= radius
	_fill(Rect2(a, Vector2.ZERO).expand(b).grow(radius), covers, color)


func disc(centre: Vector2, radius: float, color: Color) -> void:
	limb(centre, centre, radius, color)


func polygon(corners: PackedVector2Array, color: Color) -> void:
	var placed := transform * corners
	var bounds := Rect2(placed[0], Vector2.ZERO)
	for corner in placed:
		bounds = bounds.expand(corner)
	_fill(bounds, Geometry2D.is_point_in_polygon.bind(placed), color)


func box(x: float, y: float, width: float, height: float, color: Color) -> void:
	var end := Vector2(x + width, y + height)
	polygon([Vector2(x, y), Vector2(end.x, y), end, Vector2(x, end.y)], color)


## Draws a dark line round all that is painted so far.
func outline() -> void:
	var painted: Image = image.duplicate()
	var inside := Rect2i(Vector2i.ZERO, image.get_size())
	var is_painted := func(at: Vector2i) -> bool:
		return inside.has_point(at) and painted.get_pixelv(at).a > 0.0
	var borders := func(point: Vector2) -> bool:
		var at := Vector2i(point)
		var around := [
			at + Vector2i.LEFT, at + Vector2i.RIGHT, at + Vector2i.UP, at + Vector2i.DOWN
		]
		return not is_painted.call(at) and around.any(is_painted)
	_fill(Rect2(painted.get_used_rect().grow(1)), borders, INK)


func _fill(bounds: Rect2, covers: Callable, color: Color) -> void:
	var area := Rect2i(bounds.grow(1)).intersection(Rect2i(Vector2i.ZERO, image.get_size()))
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			if covers.call(Vector2(x + 0.5, y + 0.5)):
				image.set_pixel(x, y, color)
