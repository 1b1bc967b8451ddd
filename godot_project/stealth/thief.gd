extends "res://player/player.gd"
## The knight, who throws a stone where he would strike.

signal stone_landed(place: Vector3)

const THROW_METRES := 8.0
const FLIGHT_SECONDS := 0.9
const FLIGHT_HEIGHT := 3.0

## A stone lands inside this part of the ground.
@export var yard: Rect2

var _stone: MeshInstance3D


func strike() -> void:
	throw_at(global_position + basis.z * THROW_METRES)


## He has one stone in the air at a time.
func throw_at(aim: Vector3) -> void:
	if _stone or not is_free():
		return
	var spot := Vector2(aim.x, aim.z).clamp(yard.position, yard.end)
	var place := Vector3(spot.x, 0, spot.y)
	_face(place - global_position)
	_stone = MeshInstance3D.new()
	_stone.mesh = SphereMesh.new()
	_stone.scale = Vector3.ONE * 0.25
	_stone.top_level = true
	add_child(_stone)
	var flight := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	flight.tween_method(_fly.bind(global_position + Vector3.UP, place), 0.0, 1.0, FLIGHT_SECONDS)
	flight.tween_callback(_land.bind(place))


func _fly(share: float, from: Vector3, to: Vector3) -> void:
	_stone.position = from.lerp(to, share) + Vector3.UP * FLIGHT_HEIGHT * sin(share * PI)


func _land(place: Vector3) -> void:
	Effects.shout(_stone, "Clack!", Color.WHITE)
	_stone.create_tween().tween_callback(_stone.queue_free).set_delay(3)
	_stone = null
	stone_landed.emit(place)
