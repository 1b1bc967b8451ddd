extends StaticBody2D
## Broken walls round a clearing, the same on every run.

const TILE := 16
const SPACING := 13
const ROWS := 5
const STONE := Color("8b8fa3")

var _walls: Array[Rect2] = []


func _ready() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 3
	for row in range(-ROWS, ROWS + 1):
		for column in range(-ROWS, ROWS + 1):
			var size := Vector2(random.randi_range(5, 10), 2)
			size = size if (row + column) % 2 else Vector2(size.y, size.x)
			var shift := Vector2(random.randi_range(-1, 1), random.randi_range(-1, 1))
			var corner := (Vector2(column, row) * SPACING + shift - size / 2).floor()
			if row or column:
				_add_wall(Rect2(corner * TILE, size * TILE))


func _draw() -> void:
	for wall in _walls:
		draw_rect(wall, STONE.darkened(0.5))
		draw_rect(wall.grow_individual(-1, -1, -1, -7), STONE)
		draw_rect(wall.grow_individual(-4, -4, -4, -10), STONE.darkened(0.12))


func _add_wall(wall: Rect2) -> void:
	var shape := RectangleShape2D.new()
	shape.size = wall.size
	var collider := CollisionShape2D.new()
	collider.shape = shape
	collider.position = wall.get_center()
	add_child(collider)
	_walls.append(wall)
