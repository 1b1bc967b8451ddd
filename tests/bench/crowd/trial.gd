extends Node3D
## One level of enemies, timed tick by tick.

## Who moves the bodies. The floor only replays where the brains took them.
enum Mover { BRAIN, SCRIPT, FLOOR }

const Build := preload("../../harness/build.gd")
const Yard := preload("yard.gd")
const ScriptEnemy := preload("script_enemy.gd")

const MODEL := "res://models/lizard.glb"
const WARM_UP_TICKS := 60
const SLEEP_DISTANCE := 60.0
const TICKS_A_TURN := 10

## Microseconds of each whole tick. Sort them before asking for a percentile.
var times := PackedInt64Array()
var metres := 0.0
var attacks := 0
var asleep := 0
var in_view := 0
## Every awake body's position on every tick.
var paths: Array[PackedVector3Array] = []

var _mover: Mover
var _options: Dictionary
var _bodies: Array[Node3D] = []
var _brains: Array[EnemyBrain] = []
var _tick := 0


## `options` are `count` and `ticks`, and any of `rigs`, `sleepers`, `navigation`, `one_layer`,
## `one_yard`, `script_passes` and `slides`.
func _init(mover: Mover, options: Dictionary, replayed: Array[PackedVector3Array] = []) -> void:
	_mover = mover
	_options = options
	paths = replayed


func _ready() -> void:
	set_physics_process(_mover == Mover.FLOOR)
	var director := EnemyDirector.new()
	director.seed = 1
	director.sleep_distance = SLEEP_DISTANCE if _options.has("sleepers") else 0.0
	add_child(director)
	var awake_yards: int = 1 if _options.has("one_yard") else _options.count / Yard.ENEMIES
	for yard: int in awake_yards + _options.get("sleepers", 0) / Yard.ENEMIES:
		_add_yard(yard, yard < awake_yards)
	if _options.has("rigs"):
		_add_camera()


func _physics_process(_delta: float) -> void:
	var path := paths[mini(_tick, paths.size() - 1)]
	for index in _bodies.size():
		_bodies[index].position = path[index]
	_tick += 1


## `between_turns` is called every few ticks, and is not timed.
func run(between_turns := Callable()) -> void:
	var seen: Array[PackedVector3Array] = []
	await get_tree().physics_frame
	for tick: int in WARM_UP_TICKS + _options.ticks:
		if between_turns and tick % TICKS_A_TURN == 0:
			between_turns.call()
		var start := Time.get_ticks_usec()
		await get_tree().physics_frame
		var elapsed := Time.get_ticks_usec() - start
		seen.append(_positions())
		if tick >= WARM_UP_TICKS:
			times.append(elapsed)
			for index in _bodies.size():
				metres += seen[tick][index].distance_to(seen[tick - 1][index])
	paths = seen
	asleep = _brains.filter(func(brain: EnemyBrain) -> bool: return brain.is_asleep()).size()
	var camera := get_viewport().get_camera_3d()
	if camera:
		in_view = Array(seen[-1]).filter(camera.is_position_in_frustum).size()


func percentile(share: float) -> float:
	return times[ceili(times.size() * share) - 1]


func _positions() -> PackedVector3Array:
	var positions := PackedVector3Array()
	for body in _bodies:
		positions.append(body.position)
	return positions


func _add_yard(yard: int, has_player: bool) -> void:
	var root := NavigationRegion3D.new() if _options.has("navigation") else Node3D.new()
	var scenery := Yard.scenery(yard, root)
	add_child(scenery)
	if _options.has("navigation"):
		Yard.bake_navigation(scenery)
	var player: Node3D = _add_character(Yard.player(yard)) if has_player else null
	for spot in Yard.spots(_options.count if _options.has("one_yard") else Yard.ENEMIES):
		var body := _enemy(Yard.centre_of(yard) + spot, player)
		_add_character(body)
		# Sliding along each other in such a crowd would make the script several times slower.
		if _options.has("script_passes") and _mover == Mover.SCRIPT:
			body.collision_mask = Yard.WORLD_LAYER
		if has_player:
			_bodies.append(body)


func _add_character(body: CharacterBody3D) -> Node3D:
	if not _options.has("one_layer"):
		body.collision_layer = Yard.CHARACTER_LAYER
		body.collision_mask = Yard.WORLD_LAYER | Yard.CHARACTER_LAYER
	add_child(body)
	return body


func _enemy(at: Vector3, player: Node3D) -> CharacterBody3D:
	var body := Build.character(at)
	if _options.has("rigs") and _mover != Mover.FLOOR:
		body.add_child(load(MODEL).instantiate())
	if _mover == Mover.SCRIPT:
		body.set_script(ScriptEnemy)
		body.target = player
		body.player = body.find_child("AnimationPlayer", true, false)
		body.attack_started.connect(_count_attack)
	elif _mover == Mover.BRAIN:
		var brain := EnemyBrain.new()
		brain.enemy_data = Build.stats({"detection_range": ScriptEnemy.DETECTION})
		brain.use_move_and_slide = _options.has("slides")
		brain.attack_started.connect(_count_attack.unbind(1))
		body.add_child(brain)
		_brains.append(brain)
	return body


## It looks down on the first yard alone.
func _add_camera() -> void:
	var camera := Camera3D.new()
	add_child(camera)
	camera.look_at_from_position(Vector3(0, 28, 14), Vector3(0, 0, 3))


func _count_attack() -> void:
	if times:
		attacks += 1
