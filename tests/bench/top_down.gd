extends SceneTree
## Whole ticks of 1,000 top-down enemies, beside GDScript ones that call `move_and_slide()`.

const Above := preload("../harness/build_top_down.gd")
const ScriptEnemy := preload("top_down/script_enemy.gd")

const YARDS := 10
const IN_A_YARD := 100
## Metres, and so tiles, along a yard's side.
const SIDE := 40
const WARM_UP_TICKS := 60
const TIMED_TICKS := 240
## The movers take turns, and each one's best round counts, since a busy machine only adds time.
const ROUNDS := 5
const AIM := 10.0
## The aim is for the first. On layer 2, GDScript's enemies walk through one another.
const CASES := {
	"default layers": {"layer": 1, "has_sprites": false},
	"with sprites": {"layer": 1, "has_sprites": true},
	"on layer 2": {"layer": 2, "has_sprites": false},
}
const MOVERS := ["EnemyBrainTopDown", "GDScript", "The floor"]

var _attacks := 0
## Where the brains took their bodies on each tick, which the floor only writes again.
var _track := []


func _initialize() -> void:
	_run()


func _run() -> void:
	await process_frame
	var only := OS.get_cmdline_user_args()
	var ratios := []
	print("%-15s %-18s %9s %7s %8s" % ["case", "mover", "ms a tick", "metres", "attacks"])
	for case in CASES:
		var results := {}
		for _round in ROUNDS:
			for mover in MOVERS.filter(func(it): return only.is_empty() or it in only):
				results.get_or_add(mover, []).append(await _measure(mover, CASES[case]))
		var times := {}
		for mover in results:
			times[mover] = results[mover].map(func(it): return it.time).min()
			var row := [
				case, mover, times[mover], results[mover][0].metres, results[mover][0].attacks
			]
			print("%-15s %-18s %9.2f %7.0f %8d" % row)
		if only.is_empty():
			ratios.append(times[MOVERS[1]] / times[MOVERS[0]])
			print("%-15s %.1f times as fast" % [case, ratios.back()])
	if ratios:
		print("The aim of %d times %s." % [AIM, "is met" if ratios[0] >= AIM else "is missed"])
	quit(int(ratios.size() > 0 and ratios[0] < AIM))


func _measure(mover: String, case: Dictionary) -> Dictionary:
	var level := Node2D.new()
	var players := []
	var bodies := []
	var frames := Above.frames(_clips())
	for yard in YARDS:
		var home := Node2D.new()
		home.position.x = yard * 3 * SIDE * Above.METRE
		level.add_child(_tiles(home.position))
		level.add_child(home)
		players.append(Above.player(Vector2.ZERO))
		players.back().collision_layer = case.layer
		home.add_child(players.back())
		for index in IN_A_YARD:
			var at := Vector2(index % 10, floori(index / 10.0)) * 3.5 + Vector2.ONE * 4.5
			bodies.append(_enemy(mover, at, players.back(), frames if case.has_sprites else null))
			bodies.back().collision_layer = case.layer
			home.add_child(bodies.back())
	# One that was made unasked would outlive the level, and watch the next mover's bodies.
	if mover == MOVERS[0]:
		level.add_child(EnemyDirector.new())
		level.move_child(level.get_child(-1), 0)
	root.add_child(level)

	var times := []
	var metres := 0.0
	var places := _places(bodies)
	_attacks = 0
	_track = [] if mover == MOVERS[0] else _track
	await physics_frame
	for tick in WARM_UP_TICKS + TIMED_TICKS:
		for player in players:
			player.position = (
				(Vector2.ONE * SIDE / 2 + Vector2.from_angle(tick / 150.0) * 9) * Above.METRE
			)
		var start := Time.get_ticks_usec()
		if mover == MOVERS[2]:
			_write(bodies, _track[tick])
		await physics_frame
		times.append((Time.get_ticks_usec() - start) / 1000.0)
		var before := places
		places = _places(bodies)
		for index in places.size():
			metres += places[index].distance_to(before[index]) / Above.METRE
		if mover == MOVERS[0]:
			_track.append(places)
	level.free()
	return {"time": _median(times.slice(WARM_UP_TICKS)), "metres": metres, "attacks": _attacks}


func _enemy(mover: String, at: Vector2, player: Node2D, frames: SpriteFrames) -> CharacterBody2D:
	var body: CharacterBody2D
	if mover == MOVERS[0]:
		var brain := Above.enemy(at, {"detection_range": 60}, {})
		brain.seed = 0
		brain.attack_started.connect(_count.unbind(1))
		body = brain.get_parent()
	else:
		body = Above.character(
			ScriptEnemy.new() if mover == MOVERS[1] else CharacterBody2D.new(), at
		)
	if frames:
		var sprite := AnimatedSprite2D.new()
		sprite.sprite_frames = frames
		body.add_child(sprite)
		body.set("sprite", sprite)
	if body is ScriptEnemy:
		body.target = player
		body.attack_started.connect(_count)
	return body


## A walled yard with pillars and two inner walls.
func _tiles(corner: Vector2) -> TileMapLayer:
	var rows := []
	for y in SIDE:
		var row := ""
		for x in SIDE:
			var is_edge := x % (SIDE - 1) == 0 or y % (SIDE - 1) == 0
			var is_inner := y in [6, 34] and x > 14 and x < 26
			row += "#" if is_edge or is_inner or x % 7 == 6 and y % 14 == 13 else "."
		rows.append(row)
	var tiles := Above.Build2D.map(rows)
	tiles.position = corner
	return tiles


func _clips() -> Dictionary:
	var clips := {}
	for stem in ScriptEnemy.CLIPS:
		for way in ScriptEnemy.WAYS:
			clips["%s_%s" % [stem, way]] = ScriptEnemy.STRIKE
	return clips


func _write(bodies: Array, places: PackedVector2Array) -> void:
	for index in bodies.size():
		var body: Node2D = bodies[index]
		if body.position != places[index]:
			body.position = places[index]


func _places(bodies: Array) -> PackedVector2Array:
	return PackedVector2Array(bodies.map(func(body): return body.position))


func _count() -> void:
	_attacks += 1


func _median(numbers: Array) -> float:
	numbers.sort()
	return numbers[numbers.size() >> 1]
