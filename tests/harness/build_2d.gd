extends RefCounted
## Makes the nodes of 2D probes and benchmarks, from places in tiles. Nothing here enters the tree.

const TILE := 32.0
const BODY := Vector2(0.5, 1.25) * TILE
const TILES := preload("res://platformer/art/tiles.tres")
const FRAMES := preload("res://platformer/art/officer.tres")
## What each character of a map paints, as a place in TILES.
const LEGEND := {
	"#": Vector2i(0, 0),
	"/": Vector2i(2, 0),
	"\\": Vector2i(3, 0),
	"-": Vector2i(4, 0),
	"o": Vector2i(0, 1),
	"s": Vector2i(2, 1),
	"r": Vector2i(4, 1),
}


class Player:
	extends CharacterBody2D

	signal hurt

	var hits := []
	var knockback := Vector2.ZERO
	var is_alive := true
	var dodging := false

	func take_damage(amount: int, push: Vector2) -> void:
		hits.append(amount)
		knockback = push
		hurt.emit()

	func is_invincible() -> bool:
		return dodging


static func with_box(body: CollisionObject2D, size: Vector2, centre: Vector2) -> CollisionObject2D:
	var collider := CollisionShape2D.new()
	collider.name = "Shape"
	collider.shape = RectangleShape2D.new()
	collider.shape.size = size
	collider.position = centre
	body.add_child(collider)
	return body


static func slab(left: float, right: float, top: float, body := StaticBody2D.new()) -> StaticBody2D:
	body.position = Vector2((left + right) / 2, top) * TILE
	return with_box(body, Vector2(right - left, 0.25) * TILE, Vector2(0, TILE / 8))


static func polygon(corners: Array) -> StaticBody2D:
	var body := StaticBody2D.new()
	var collider := CollisionPolygon2D.new()
	collider.polygon = corners.map(func(corner): return corner * TILE)
	body.add_child(collider)
	return body


## A layer painted from rows of LEGEND's characters. The first row's top is at y = 0.
static func map(rows: Array) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = TILES
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] in LEGEND:
				layer.set_cell(Vector2i(x, y), 0, LEGEND[rows[y][x]])
	return layer


static func player(at: Vector2) -> Player:
	var body := Player.new()
	body.add_to_group("player")
	return _character(body, at)


## A body with the demo officer's sprite and a seeded brain. Returns the brain.
static func guard(at: Vector2, properties := {}) -> EnemyBrain2D:
	var body := _character(CharacterBody2D.new(), at)
	var sprite := AnimatedSprite2D.new()
	sprite.name = "Sprite"
	sprite.sprite_frames = FRAMES
	body.add_child(sprite)
	var brain := EnemyBrain2D.new()
	brain.name = "EnemyBrain2D"
	var all := properties.merged({"seed": 1, "tile_size": TILE})
	for property in all:
		brain.set(property, all[property])
	body.add_child(brain)
	return brain


## A guard's body and its children as a scene.
static func pack(body: Node) -> PackedScene:
	for child in body.get_children():
		child.owner = body
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	return scene


static func _character(body: CharacterBody2D, at: Vector2) -> CharacterBody2D:
	body.position = at * TILE
	return with_box(body, BODY, Vector2(0, -BODY.y / 2))
