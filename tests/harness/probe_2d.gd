extends "res://tests/harness/probe.gd"
## The base of the 2D guards' probes. Places are in tiles, with y pointing down.

const Build2D := preload("build_2d.gd")
const TILE := Build2D.TILE


## A slab whose top is at `top`.
func add_slab(left := -100.0, right := 100.0, top := 0.0) -> StaticBody2D:
	return add(Build2D.slab(left, right, top))


## A guard with its feet at `x`, `y`. Returns its brain, whose parent is the body.
func add_guard(x := 0.0, y := 0.0, properties := {}) -> EnemyBrain2D:
	var brain := Build2D.guard(Vector2(x, y), properties)
	add_child(brain.get_parent())
	return brain


## A solid member of the group `player`, half a tile wide.
func add_player(x: float, y := 0.0) -> Build2D.Player:
	return add(Build2D.player(Vector2(x, y)))


## A camera that shows 20 tiles from side to side.
func add_camera(x := 0.0) -> Camera2D:
	var camera := Camera2D.new()
	camera.position.x = x * TILE
	camera.zoom = Vector2.ONE * get_viewport().get_visible_rect().size.x / (20 * TILE)
	return add(camera)


func feet(brain: EnemyBrain2D) -> Vector2:
	return brain.get_parent().global_position / TILE


func sprite(brain: EnemyBrain2D) -> AnimatedSprite2D:
	return brain.get_node("../Sprite")


func until_state(brain: EnemyBrain2D, state: int) -> bool:
	return await until(func(): return brain.get_state() == state, 10.0, "state %d" % state)


## Watches a guard. Returns the box that its feet stayed in, and how often it turned.
func pace(brain: EnemyBrain2D, duration: float) -> Dictionary:
	await ticks(2)
	var beat := {"box": Rect2(feet(brain), Vector2.ZERO), "turns": 0}
	for _tick in duration * Engine.physics_ticks_per_second:
		var facing := brain.facing
		await ticks(1)
		beat.box = beat.box.expand(feet(brain))
		beat.turns += int(brain.facing != facing)
	return beat


## Checks that its toes came close to `left` and `right`, and passed neither.
func check_beat(beat: Dictionary, left: float, right: float) -> void:
	check_between(beat.box.position.x - 0.25, left - 0.07, left + 0.3, "the left end")
	check_between(beat.box.end.x + 0.25, right - 0.3, right + 0.07, "the right end")


## Makes a table of these logics the active one, which it stays for the file's later tests.
func use_logics(logics: Dictionary) -> void:
	var path := write_file("enemy_logics.json", {"schema_version": 1, "logics": logics})
	check(EnemyAttackRegistry.load_logics(path), "the logics load")
