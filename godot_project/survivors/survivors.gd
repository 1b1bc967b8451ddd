extends Node2D
## Two hordes that grow faster than one hero can burn them. The autopilot plays until a key is
## pressed.
##
## Headless, it prints its count each second, and quits once that has passed its goal.

const Hero := preload("hero.gd")
const CONTROLS: Array[String] = ["move_left", "move_right", "move_up", "move_down", "dodge"]
const GOAL := 20000
const MOST := 30000
## Imps that come each second at first, and how much that grows by each second.
const FIRST_RATE := 150.0
const GROWTH := 35.0
const IMPS_TO_A_SPITTER := 120
## Pixels from the hero, at the camera's widest.
const SPAWN_RING := Vector2(760, 960)

var kills := 0
var seconds := 0.0

var _random := RandomNumberGenerator.new()
var _spawned := 0
var _due := 0.0
var _tick_started := 0
var _tick_milliseconds := 0.0

@onready var hero: Hero = $Hero
@onready var hordes: Array[EnemyHorde2D] = [$Imps, $Spitters]
@onready var _camera: Camera2D = $Hero/Camera


func _ready() -> void:
	_random.seed = 1
	hero.hordes = hordes
	for horde in hordes:
		horde.members_died.connect(_on_members_died)
	hero.fell.connect(_start_again, CONNECT_DEFERRED)
	get_tree().physics_frame.connect(_start_timing)


## The rest of the demo has no use for this table.
func _exit_tree() -> void:
	EnemyAttackRegistry.load_table(ProjectSettings.get_setting("enemy_attacks/table_path"))


func _physics_process(delta: float) -> void:
	seconds += delta
	_due += (FIRST_RATE + GROWTH * seconds) * delta
	for _spawn in mini(floori(_due), MOST - count()):
		_spawned += 1
		var distance := _random.randf_range(SPAWN_RING.x, SPAWN_RING.y) / _camera.zoom.x
		var spot := hero.position + Vector2.from_angle(_random.randf() * TAU) * distance
		hordes[int(_spawned % IMPS_TO_A_SPITTER == 0)].spawn(spot)
	_due = fmod(_due, 1.0)
	_camera.zoom = Vector2.ONE * lerpf(2.0, 1.0, smoothstep(5.0, 30.0, seconds))
	if DisplayServer.get_name() == "headless" and get_tree().current_scene == self:
		if floori(seconds) > floori(seconds - delta):
			print("%d enemies, %s" % [count(), _figures()])
			if count() > GOAL:
				get_tree().quit()


func _process(_delta: float) -> void:
	if _tick_started:
		var elapsed := (Time.get_ticks_usec() - _tick_started) / 1000.0
		_tick_milliseconds = lerpf(_tick_milliseconds, elapsed, 0.05)
		_tick_started = 0
	%Count.text = "%d enemies" % count()
	%Figures.text = _figures()
	%Health.value = hero.health


func _unhandled_input(event: InputEvent) -> void:
	if CONTROLS.any(event.is_action_pressed):
		$Autopilot.set_physics_process(false)
		hero.is_played = true
		%Keys.text = "WASD move    Space dodge    Esc menu"


func count() -> int:
	return hordes[0].get_count() + hordes[1].get_count()


func _figures() -> String:
	return "%d burnt, physics tick %.1f ms" % [kills, _tick_milliseconds]


func _start_timing() -> void:
	_tick_started = Time.get_ticks_usec()


func _start_again() -> void:
	for horde in hordes:
		horde.clear()
	hero.health = Hero.FULL_HEALTH
	kills = 0
	seconds = 0.0


func _on_members_died(ids: PackedInt64Array, _positions: PackedVector2Array) -> void:
	kills += ids.size()
