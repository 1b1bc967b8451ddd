extends RefCounted
## Paints the level's tiles and small things.

const Canvas := preload("canvas.gd")
const Cast := preload("cast.gd")

const TILE := 32
## The first row of the tile sheet, as each tile's collision polygon about its centre.
const GROUND := {
	"grass": [Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)],
	"earth": [Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)],
	"rise": [Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)],
	"descent": [Vector2(-16, -16), Vector2(16, 16), Vector2(-16, 16)],
	"plank": [Vector2(-16, -16), Vector2(16, -16), Vector2(16, -9), Vector2(-16, -9)],
}
## The second row: tiles that become guards, by logic, with the figure that each shows.
const MARKERS := {
	"officer": "officer",
	"captain": "captain",
	"soldier": "soldier",
	"sentry": "soldier",
	"rat": "rat"
}
const THINGS: Array[String] = ["coin", "health", "bullet", "bomb", "flag"]
const EARTH := Color("6b4a3a")
const GRASS := Color("69b04b")


static func tiles() -> Image:
	var canvas := Canvas.new(Vector2i(GROUND.size(), 2) * TILE)
	for column in GROUND.size():
		var tile := _ground(GROUND.keys()[column])
		canvas.image.blit_rect(tile, Rect2i(0, 0, TILE, TILE), Vector2i(column * TILE, 0))
	for column in MARKERS.size():
		var figure := Cast.new(Cast.FIGURES[MARKERS.values()[column]], {}).paint()
		var bust := Rect2i(
			(Cast.FRAME.x - TILE) >> 1, figure.get_used_rect().position.y, TILE, TILE
		)
		canvas.image.blit_rect(figure, bust, Vector2i(column, 1) * TILE)
	return canvas.image


static func thing(name: String) -> Image:
	var canvas := Canvas.new(Vector2i(64, 128) if name == "flag" else Vector2i(16, 16))
	canvas.transform.origin = canvas.image.get_size() / 2.0
	match name:
		"coin":
			canvas.disc(Vector2.ZERO, 5, Cast.GOLD)
			canvas.box(-1, -3, 2, 6, Cast.GOLD.darkened(0.3))
		"health":
			canvas.box(-6, -2, 12, 4, Color("f0566a"))
			canvas.box(-2, -6, 4, 12, Color("f0566a"))
		"bullet":
			canvas.limb(Vector2(-6, 0), Vector2.ZERO, 1, Color("e8663c"))
			canvas.disc(Vector2(2, 0), 3, Cast.GOLD)
		"bomb":
			canvas.disc(Vector2.ZERO, 4.5, Cast.FELT)
			canvas.disc(Vector2(-5, -3), 1.6, Cast.GOLD)
		"flag":
			canvas.polygon([Vector2(0, -60), Vector2(30, -48), Vector2(0, -36)], Color("e8663c"))
			canvas.box(-2, -62, 3, 126, Cast.STEEL)
	canvas.outline()
	return canvas.image


static func _ground(name: String) -> Image:
	var canvas := Canvas.new(Vector2i(TILE, TILE))
	canvas.transform.origin = Vector2(TILE, TILE) / 2
	var corners := PackedVector2Array(GROUND[name])
	if name == "plank":
		canvas.polygon(corners, Cast.WOOD.lightened(0.2))
		canvas.box(-16, -11, 32, 2, Cast.WOOD.darkened(0.3))
		canvas.box(15, -16, 1, 7, Cast.WOOD.darkened(0.3))
		return canvas.image
	canvas.polygon(corners, EARTH if name == "earth" else GRASS)
	var below_the_grass := Transform2D(0, Vector2(0, 6)) * corners
	canvas.polygon(below_the_grass, EARTH)
	for pebble: Vector2 in [Vector2(-10, -3), Vector2(7, 3), Vector2(-4, 12), Vector2(11, -12)]:
		if Geometry2D.is_point_in_polygon(pebble, below_the_grass):
			canvas.box(pebble.x, pebble.y, 3, 2, EARTH.darkened(0.25))
	return canvas.image
