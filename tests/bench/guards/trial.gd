extends Node2D
## One level of a thousand waking guards on a TileMapLayer, timed tick by tick.

## Who moves the bodies. The floor only replays where the brains took them.
enum Mover { BRAIN, SCRIPT, FLOOR }

const Build2D := preload("../../harness/build_2d.gd")
const ScriptGuard := preload("script_guard.gd")

const TILE := Build2D.TILE
const GUARDS := 1000
const WARM_UP_TICKS := 40
## Tiles: a ledge for one guard who paces, and a walled hall for several who chase its player.
const LEDGE := 5
const HALL := 60
const GUARDS_IN_A_HALL := 20
const ROOMS_IN_A_ROW := 10
const CHARACTER_LAYER := 2


## A player who runs from end to end of a hall.
class Runner:
	extends CharacterBody2D

	const SPEED := 4 * TILE

	var left := 0.0
	var hits := 0
	var _run := HALL * TILE / 2

	func _physics_process(delta: float) -> void:
		_run += SPEED * delta
		position.x = left + TILE + pingpong(_run, (HALL - 2) * TILE)

	func take_damage(_amount: int) -> void:
		hits += 1


var microseconds := 0
var tiles_walked := 0.0
var attacks := 0
## Every body's position on every tick.
var paths: Array[PackedVector2Array] = []

var _mover: Mover
var _bodies: Array[Node2D] = []
var _tick := 0


func _init(mover: Mover, is_engaged: bool, replayed: Array[PackedVector2Array]) -> void:
	_mover = mover
	paths = replayed
	var ground := Build2D.map([])
	add_child(ground)
	var width := HALL if is_engaged else LEDGE
	var in_a_room := GUARDS_IN_A_HALL if is_engaged else 1
	var unseen := Build2D.player(Vector2(0, -20))
	add_child(unseen)
	@warning_ignore("integer_division")
	for room in GUARDS / in_a_room:
		@warning_ignore("integer_division")
		var corner := Vector2i(room % ROOMS_IN_A_ROW * (width + 3), room / ROOMS_IN_A_ROW * 4)
		for x in width:
			ground.set_cell(corner + Vector2i(x, 0), 0, Build2D.LEGEND["#"])
		for x: int in [-1, width] if is_engaged else []:
			ground.set_cell(corner + Vector2i(x, -1), 0, Build2D.LEGEND["#"])
		var player: Node2D = _add_runner(corner, room) if is_engaged else unseen
		for place in in_a_room:
			var along := fposmod((room + place) * 0.618, 1) * (width - 2)
			_add_guard(Vector2(corner) + Vector2(1 + along, 0), player, is_engaged)


func _ready() -> void:
	set_physics_process(_mover == Mover.FLOOR)


func _physics_process(_delta: float) -> void:
	var path := paths[mini(_tick, paths.size() - 1)]
	for index in _bodies.size():
		_bodies[index].position = path[index]
	_tick += 1


func run(ticks: int) -> void:
	var seen: Array[PackedVector2Array] = []
	await get_tree().physics_frame
	for tick in WARM_UP_TICKS + ticks:
		var start := Time.get_ticks_usec()
		await get_tree().physics_frame
		var elapsed := Time.get_ticks_usec() - start
		var positions := PackedVector2Array()
		for body in _bodies:
			positions.append(body.position)
		seen.append(positions)
		if tick >= WARM_UP_TICKS:
			microseconds += elapsed
			for index in _bodies.size():
				tiles_walked += positions[index].distance_to(seen[tick - 1][index]) / TILE
	paths = seen


func _add_runner(corner: Vector2i, room: int) -> Runner:
	var runner := Runner.new()
	runner.left = corner.x * TILE
	runner.position = (Vector2(corner) + Vector2(HALL / 2.0, 0)) * TILE
	runner.collision_layer = CHARACTER_LAYER
	runner.add_to_group("hall_%d" % room)
	add_child(Build2D.with_box(runner, Build2D.BODY, Vector2(0, -Build2D.BODY.y / 2)))
	return runner


func _add_guard(at: Vector2, player: Node2D, is_engaged: bool) -> void:
	var brain := Build2D.guard(at, {"can_sleep": false, "target_group": player.get_groups()[0]})
	var body: CharacterBody2D = brain.get_parent()
	body.collision_layer = CHARACTER_LAYER
	if is_engaged:
		brain.overrides = {"hearing": {"width": 2 * HALL}}
	brain.attack_started.connect(_count_attack.unbind(1))
	if _mover != Mover.BRAIN:
		brain.free()
	if _mover == Mover.SCRIPT:
		body.set_script(ScriptGuard)
		body.target = player
		body.hears = is_engaged
		if is_engaged:
			body.sight.x = HALL * TILE
		body.attack_started.connect(_count_attack)
	add_child(body)
	_bodies.append(body)


func _count_attack() -> void:
	if microseconds:
		attacks += 1
