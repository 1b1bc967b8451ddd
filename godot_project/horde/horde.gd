extends Node3D
## A crowd round one knight, with its count and what a frame costs. The fallen come back by
## `reset()`, as a pooled enemy would.
##
## `scripts/demo --scene=horde --count=N` sets the size. Headless, it prints its figures and quits.

const Knight := preload("knight.gd")
const COUNTS: Array[int] = [100, 300, 1000, 3000]
const SPECIES: Array[String] = ["lizard", "wolf", "lizard", "rappy", "lizard", "lion", "porel"]
const TURNS := 3
const FIELD_RADIUS := 55.0
const ENEMY_LAYER := 4
## A larger wave is spread over frames, so that it causes no hitch.
const SPAWNS_PER_TICK := 25
const HEADLESS_TICKS := 900

var count := 300
var brains: Array[EnemyBrain] = []

var _shape := CapsuleShape3D.new()
var _random := RandomNumberGenerator.new()
var _stats: Dictionary[String, EnemyBrainStats] = {}
var _models: Dictionary[String, PackedScene] = {}
var _ticks := 0
var _tick_started := 0
var _tick_milliseconds := 0.0

@onready var director: EnemyDirector = $EnemyDirector
@onready var knight: Knight = $Knight


func _ready() -> void:
	for id in SPECIES:
		_stats[id] = load("res://data/enemies/%s.tres" % id).duplicate()
		_stats[id].detection_range = 2 * FIELD_RADIUS
		_models[id] = load("res://models/%s.glb" % _stats[id].model_id)
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--count="):
			count = maxi(argument.get_slice("=", 1).to_int(), 0)
	for choice in COUNTS:
		var button := Button.new()
		button.text = str(choice)
		button.focus_mode = Control.FOCUS_NONE
		button.pressed.connect(func() -> void: count = choice)
		%Counts.add_child(button)
	%Turns.toggled.connect(func(is_on: bool) -> void: director.max_attackers = TURNS * int(is_on))
	knight.struck.connect(_on_knight_struck)
	get_tree().physics_frame.connect(_start_timing)


func _physics_process(_delta: float) -> void:
	for _spawn in mini(count - brains.size(), SPAWNS_PER_TICK):
		brains.append(_add_enemy(SPECIES[brains.size() % SPECIES.size()]))
	while brains.size() > count:
		brains.pop_back().get_parent().queue_free()
	$Camera.position = knight.position + Vector3(0, 19, 19)
	_ticks += 1
	if _ticks == HEADLESS_TICKS and DisplayServer.get_name() == "headless":
		if get_tree().current_scene == self:
			print(figures())
			get_tree().quit()


func _process(_delta: float) -> void:
	if _tick_started:
		var elapsed := (Time.get_ticks_usec() - _tick_started) / 1000.0
		_tick_milliseconds = lerpf(_tick_milliseconds, elapsed, 0.05)
		_tick_started = 0
	%Figures.text = figures()


func figures() -> String:
	var frame := 1000.0 / Engine.get_frames_per_second()
	var values := [brains.size(), _tick_milliseconds, frame, knight.hits_taken]
	return "%d enemies\nphysics tick %.1f ms\nframe %.1f ms\nhits taken %d" % values


func _start_timing() -> void:
	_tick_started = Time.get_ticks_usec()


func _add_enemy(id: String) -> EnemyBrain:
	var body := CharacterBody3D.new()
	body.collision_layer = ENEMY_LAYER
	body.add_to_group("horde")
	var collider := CollisionShape3D.new()
	collider.shape = _shape
	collider.position.y = _shape.height / 2
	var brain := EnemyBrain.new()
	brain.name = "EnemyBrain"
	brain.enemy_data = _stats[id]
	brain.death_finished.connect(_bring_back.bind(brain))
	for part: Node in [collider, _models[id].instantiate(), ArcHitArea.new(), brain]:
		body.add_child(part)
	body.position = _free_spot(6.0)
	$Enemies.add_child(body)
	return brain


func _bring_back(brain: EnemyBrain) -> void:
	brain.get_parent().position = _free_spot(25.0)
	brain.reset()


## On the open floor, about `nearest` metres from the knight or more.
func _free_spot(nearest: float) -> Vector3:
	var farthest := clampf(sqrt(count) * 1.2, nearest + 8, FIELD_RADIUS)
	var distance := sqrt(_random.randf_range(nearest ** 2, farthest ** 2))
	var offset := Vector3.BACK.rotated(Vector3.UP, _random.randf() * TAU) * distance
	var spot := (knight.position + offset).limit_length(FIELD_RADIUS) * Vector3(1, 0, 1)
	var above := PhysicsRayQueryParameters3D.create(
		spot + Vector3.UP * 5, spot + Vector3.UP * 0.1, 1
	)
	return _free_spot(nearest) if get_world_3d().direct_space_state.intersect_ray(above) else spot


func _on_knight_struck(body: Node3D, knockback: Vector3) -> void:
	var brain: EnemyBrain = body.get_node("EnemyBrain")
	brain.take_hit(Knight.DAMAGE, knockback)
