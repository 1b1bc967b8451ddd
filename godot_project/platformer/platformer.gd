extends Node2D
## A side-scrolling level. Two guards are placed as scenes, and the rest are painted on `Markers`.
## The autopilot plays until a key is pressed.

signal finished

const Autopilot := preload("autopilot.gd")
const Hero := preload("hero.gd")
const Pickup := preload("pickup.gd")
const PICKUP := preload("pickup.tscn")
const CONTROLS: Array[String] = ["move_left", "move_right", "move_up", "dodge", "strike"]
const MEDICINE := 30
## Below this the hero has fallen into a pit.
const BOTTOM := 520.0
const PAUSE_SECONDS := 2.0

var coins := 0
var defeated := 0

var _seconds := 0.0

@onready var hero: Hero = $Hero
@onready var autopilot: Autopilot = $Autopilot
@onready var director: EnemyDirector = $EnemyDirector
@onready var _start := hero.position


func _ready() -> void:
	for guard in get_tree().get_nodes_in_group("guards"):
		_watch(guard.get_node("EnemyBrain2D"))
	$Markers/EnemyTileSpawner2D.guard_spawned.connect(_watch)
	$Flag.body_entered.connect(_on_flag_reached.unbind(1), CONNECT_ONE_SHOT)
	hero.health_changed.connect(%Health.set_value)
	hero.fell.connect(_on_hero_fell)
	%Boxes.toggled.connect(func(is_on: bool) -> void: director.debug_draw = is_on)


func _physics_process(delta: float) -> void:
	_seconds += delta
	if hero.position.y > BOTTOM and hero.is_alive:
		hero.take_damage(hero.health, Vector2.ZERO)
	if CONTROLS.any(Input.is_action_just_pressed):
		autopilot.set_physics_process(false)
		%Pilot.hide()
	if not autopilot.is_physics_processing():
		_read_controls()


func _read_controls() -> void:
	hero.run = Input.get_axis("move_left", "move_right")
	if Input.is_action_just_pressed("dodge"):
		hero.dodge()
	elif Input.is_action_just_pressed("strike"):
		hero.strike()
	elif Input.is_action_just_pressed("move_up"):
		hero.jump()


func _watch(brain: EnemyBrain2D) -> void:
	autopilot.watch(brain)
	brain.hit_landed.connect(_on_hit_landed.bind(brain.logic))
	brain.hit_dodged.connect(_on_hit_dodged.bind(brain.logic))
	brain.loot_dropped.connect(_on_loot_dropped)
	brain.died.connect(_on_guard_died.bind(brain.logic))


func _on_hit_landed(_target: Node2D, hit: Dictionary, logic: String) -> void:
	_report("The %s's %s hits for %d" % [logic, hit.attack_id, hit.damage])


func _on_hit_dodged(_target: Node2D, hit: Dictionary, logic: String) -> void:
	_report("You dodge the %s's %s" % [logic, hit.attack_id])


func _on_guard_died(logic: String) -> void:
	defeated += 1
	_report("The %s is down" % logic)


func _on_loot_dropped(item: String, count: int, at: Vector2) -> void:
	for index in count:
		var pickup: Pickup = PICKUP.instantiate()
		pickup.item = item
		pickup.position = at + Vector2(index * 12, -12 if item == "health" else 4)
		pickup.taken.connect(_on_taken)
		add_child.call_deferred(pickup)


func _on_taken(item: String) -> void:
	if item == "health":
		hero.health += MEDICINE
	else:
		coins += 1
		%Coins.text = "Coins: %d" % coins


func _on_hero_fell() -> void:
	_report("You fall, and start again")
	_after_a_pause(_revive)


func _revive() -> void:
	hero.position = _start
	hero.velocity = Vector2.ZERO
	hero.health = Hero.MAX_HEALTH


func _on_flag_reached() -> void:
	_report("You reach the flag: %d guards down, %d coins" % [defeated, coins])
	finished.emit()
	if get_tree().current_scene == self:
		var is_headless := DisplayServer.get_name() == "headless"
		_after_a_pause(get_tree().quit if is_headless else get_tree().reload_current_scene)


func _after_a_pause(action: Callable) -> void:
	create_tween().tween_callback(action).set_delay(PAUSE_SECONDS)


func _report(line: String) -> void:
	%News.text = line
	print("%6.2f  %s" % [_seconds, line])
