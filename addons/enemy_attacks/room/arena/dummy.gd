extends Node3D
## The player's stand-in. It walks, dodges, blocks, parries and strikes, and never dies.

signal hurt

enum Move { FREE, DODGE, STRIKE, FLINCH, DOWN }

const Fighter := preload("fighter.gd")
const Figure := preload("figure.gd")
const Look := preload("../ui/look.gd")
const Stage := preload("stage.gd")
const COLOR := Color("7fb2e8")
const WALK_SPEED := 4.5
const DODGE_SPEED := 9.0
## The first this many seconds of a dodge are invincible.
const SAFE_SECONDS := 0.2
const SECONDS: Dictionary[Move, float] = {
	Move.FREE: INF, Move.DODGE: 0.35, Move.STRIKE: 0.35, Move.FLINCH: 0.25, Move.DOWN: 1.0
}
const LEANS: Dictionary[Move, float] = {
	Move.FREE: 0.0, Move.DODGE: 0.7, Move.STRIKE: 0.3, Move.FLINCH: -0.3, Move.DOWN: -1.45
}
const DAMAGE := 10
const REACH := 1.7
const KNOCKBACK := 3.0

var collision_radius := 0.5
var foe: Fighter
var stage: Stage
## The part of the enemy that it strikes, or "".
var part := ""
## What it answers to a hit that it does not dodge: "hit", "blocked" or "parried".
var answer := "hit"
## Where it wants to walk, with a length of 1 at most.
var heading := Vector3.ZERO

var _move := Move.FREE
var _is_held := false
var _elapsed := 0.0
var _slide := Vector3.ZERO
var _figure := Figure.new(COLOR, 0.45)
var _blade := ArcHitArea.new()


func _init() -> void:
	name = "Dummy"
	add_to_group(Fighter.TARGET_GROUP)
	# The blade only shows and measures: a strike is tested at once, on the room's clock.
	_blade.target_group = &"enemy_room_nobody"
	_blade.reach = REACH
	_blade.hot_color = Color(COLOR, 0.3)
	add_child(_figure)
	add_child(_blade)


func reset(at: Vector3) -> void:
	position = at
	rotation.y = -PI / 2
	heading = Vector3.ZERO
	_is_held = false
	_begin(Move.FREE, Vector3.ZERO)


func capture() -> Array:
	return [position, _move, _slide, _elapsed, rotation]


func resume(moment: Array) -> void:
	position = moment[0]
	rotation = moment[4]
	_begin(moment[1], moment[2])
	_elapsed = moment[3]
	if _move == Move.STRIKE:
		_blade.open()
	_show()


func advance(seconds: float) -> void:
	_elapsed += seconds
	if _elapsed >= SECONDS[_move]:
		_begin(Move.FREE, Vector3.ZERO)
	var velocity := _slide * (1 - 0.8 * _elapsed / SECONDS[_move])
	if _move == Move.FREE:
		velocity = heading * WALK_SPEED
		_face(foe.position - position)
	if _is_held:
		velocity = Vector3.ZERO
	var from := position
	position += velocity * seconds
	var away := (position - foe.position) * Vector3(1, 0, 1)
	var overlap := collision_radius + foe.collision_radius - away.length()
	if overlap > 0 and velocity and foe.brain.get_state() != EnemyBrain.DEAD:
		position += away.normalized() * minf(overlap, velocity.length() * seconds)
	position = stage.walk(from, position, collision_radius)
	_show()


## Puts it where a replay has it. `footing` is "free", "invincible" or "dodging".
func act_out(at: Vector3, footing: String) -> void:
	_face(foe.position - at if footing == "free" else at - position)
	position = at
	_move = Move.FREE if footing == "free" else Move.DODGE
	_elapsed = 0.0 if footing == "invincible" else SECONDS[Move.DODGE]
	_show()


func dodge() -> void:
	if _move == Move.FREE and not _is_held:
		var way := heading.normalized() if heading else -basis.z
		_face(way)
		_begin(Move.DODGE, way * DODGE_SPEED)


func strike() -> void:
	if _move == Move.FREE:
		_face(foe.position - position)
		_begin(Move.STRIKE, Vector3.ZERO)
		_blade.open()
		if _blade.contains(foe.global_position, foe.collision_radius):
			foe.brain.take_hit(DAMAGE, basis.z * KNOCKBACK, {"part": part} if part else {})


func is_invincible() -> bool:
	return _move == Move.DODGE and _elapsed <= SAFE_SECONDS


func answer_hit(_hit: Dictionary) -> String:
	return "dodged" if is_invincible() else answer


func set_held(holder: Node3D) -> void:
	_is_held = holder != null


func take_damage(_amount: int, knockback: Vector3, knockdown: bool) -> void:
	_begin(Move.DOWN if knockdown else Move.FLINCH, knockback * Vector3(1, 0, 1))
	hurt.emit()


func _begin(move: Move, slide: Vector3) -> void:
	_move = move
	_elapsed = 0.0
	_slide = slide
	_blade.close()
	_show()


func _face(way: Vector3) -> void:
	if way.x or way.z:
		rotation.y = atan2(way.x, way.z)


func _show() -> void:
	_figure.rotation.x = LEANS[_move]
	var is_hurt := _move in [Move.FLINCH, Move.DOWN]
	_figure.paint(Look.GOOD if is_invincible() else Look.ERROR if is_hurt else COLOR)
