extends Node
## A square of members among walls, round a player who jogs in a circle. It grows with the count, so
## that a member has the same work at each.

enum Kind { SPATIAL, FLAT, SCRIPT }

const Build := preload("../../harness/build.gd")
const Build2D := preload("../../harness/build_2d.gd")
const ScriptHorde := preload("script_horde.gd")

const SPACING := 0.8
const RADIUS := 0.3
const WALL_EVERY := 16.0
const WALL := Vector2(7, 1)
const JOG_RADIUS := 5.0
const JOG_SPEED := 2.0
const PIXELS := 32.0

var horde: Node
var hits := 0
var fallen := PackedVector3Array()

var _is_flat: bool
var _player: Node
var _angle := 0.0


func _init(kind: Kind, count: int) -> void:
	_is_flat = kind == Kind.FLAT
	var side := floori(sqrt(count)) + 1
	var reach := side * SPACING / 2
	_player = Node2D.new() if _is_flat else Node3D.new()
	_player.add_to_group("player")
	add_child(_player)
	_add_walls(reach)
	horde = ScriptHorde.new(_player, reach) if kind == Kind.SCRIPT else _new_horde(reach)
	for index in count:
		@warning_ignore("integer_division")
		var spot := Vector2(index % side, index / side) - Vector2.ONE * side / 2.0
		horde.spawn(_in_world(spot * SPACING))
	add_child(horde)


func _physics_process(delta: float) -> void:
	_angle += JOG_SPEED / JOG_RADIUS * delta
	_player.position = _in_world(Vector2.from_angle(_angle) * JOG_RADIUS)


## How many instances the renderer has been given.
func drawn() -> int:
	return horde.get_node("Members").multimesh.visible_instance_count


func kill(ids: PackedInt64Array) -> void:
	var members: EnemyHorde = horde
	for id in ids:
		members.hit_member(id, 1000)


func raise_fallen() -> void:
	var members: EnemyHorde = horde
	for position in fallen:
		members.spawn(position)
	fallen.clear()


## Spawns them all again, on one point.
func pile_up() -> void:
	var count: int = horde.get_count()
	horde.clear()
	for _member in count:
		horde.spawn(_in_world(Vector2.ZERO))


func _new_horde(reach: float) -> Node:
	var made: Node = EnemyHorde2D.new() if _is_flat else EnemyHorde.new()
	if _is_flat:
		made.sprite_frames = Build2D.FRAMES
	else:
		made.mesh = CapsuleMesh.new()
		made.members_died.connect(_on_members_died)
	var stats := {"id": "rat", "collision_radius": RADIUS, "detection_range": 1000}
	made.enemy_data = Build.stats(stats)
	made.path_range = reach + 4
	made.seed = 1
	made.hit_landed.connect(_count_hit.unbind(2))
	return made


func _add_walls(reach: float) -> void:
	if not _is_flat:
		add_child(Build.ground(2 * reach + 20))
	var half := floori(reach / WALL_EVERY + 0.25)
	for row in range(-half, half):
		for column in range(-half, half):
			var centre := (Vector2(column, row) + Vector2(0.5, 0.5)) * WALL_EVERY
			var size := WALL if (row + column) % 2 else Vector2(WALL.y, WALL.x)
			if _is_flat:
				add_child(Build2D.with_box(StaticBody2D.new(), size * PIXELS, centre * PIXELS))
			else:
				add_child(Build.box(Vector3(centre.x, 1.5, centre.y), Vector3(size.x, 3, size.y)))


func _in_world(point: Vector2) -> Variant:
	if _is_flat:
		return point * PIXELS
	return Vector3(point.x, 0, point.y)


func _on_members_died(_ids: PackedInt64Array, positions: PackedVector3Array) -> void:
	fallen.append_array(positions)


func _count_hit() -> void:
	hits += 1
