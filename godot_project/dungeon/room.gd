extends NavigationRegion2D
## Paints the room round its own origin, and bakes its paths from the walls' collision shapes.

const PLAN: Array[String] = [
	"##########################",
	"#........................#",
	"#........................#",
	"#...#................#...#",
	"#........................#",
	"#........................#",
	"#........................#",
	"#........................#",
	"#........................#",
	"#...#................#...#",
	"#........................#",
	"#........................#",
	"#........................#",
	"##########################",
]
const WALL := Vector2i(0, 1)
const FLOORS := 4

@onready var _floor: TileMapLayer = $Floor
@onready var _walls: TileMapLayer = $Walls


func _ready() -> void:
	var middle := Vector2i(PLAN[0].length() >> 1, PLAN.size() >> 1)
	for y in PLAN.size():
		for x in PLAN[y].length():
			var cell := Vector2i(x, y) - middle
			_floor.set_cell(cell, 0, Vector2i(hash(cell) % FLOORS, 0))
			if PLAN[y][x] == "#":
				_walls.set_cell(cell, 0, WALL)
	var far := Vector2(middle * _floor.tile_set.tile_size)
	navigation_polygon = NavigationPolygon.new()
	navigation_polygon.agent_radius = _floor.tile_set.tile_size.x * 0.6
	navigation_polygon.add_outline([-far, Vector2(far.x, -far.y), far, Vector2(-far.x, far.y)])
	bake_navigation_polygon(false)
