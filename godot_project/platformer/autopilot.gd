extends Node
## Plays the level with the player's own controls. It heads right, lets each guard in its way show
## one attack, and then strikes back.

const Hero := preload("hero.gd")
## In pixels from the hero's feet.
const STRIKE_DISTANCE := 50.0
const FIGHT_BOX := Rect2(-110, -36, 330, 72)
const PIT_PROBE := Vector2(14, 0)
const PIT_DEPTH := 160.0
## Seconds that a slash takes to land, and pixels a second that a shot flies.
const WINDUP := 0.3
const SHOT_SPEED := 280.0
## Seconds that it waits for a guard who has noticed it to attack.
const PATIENCE := 1.8

@export var hero: Hero


func _physics_process(delta: float) -> void:
	var foe := _nearest_foe()
	var gap := foe.global_position.x - hero.global_position.x if foe else INF
	hero.run = signf(gap)
	if foe and hero.is_on_floor() and _waits_for(foe, delta):
		hero.run = 0.0
	elif absf(gap) < STRIKE_DISTANCE and hero.is_on_floor():
		hero.strike()
	elif hero.is_on_wall() or _is_at_pit():
		hero.jump()


func watch(brain: EnemyBrain2D) -> void:
	if brain.projectile_scene:
		brain.shot_released.connect(_on_shot_released)
	else:
		brain.strike_started.connect(_dodge_in.bind(WINDUP).unbind(1))


func _waits_for(foe: Node2D, delta: float) -> bool:
	if foe.get_node("EnemyBrain2D").get_state() == EnemyBrain2D.PATROL:
		return false
	var waited: float = foe.get_meta("waited", 0.0) + delta
	foe.set_meta("waited", waited)
	return waited < PATIENCE


func _on_shot_released(from: Vector2) -> void:
	_dodge_in(absf(from.x - hero.global_position.x) / SHOT_SPEED)


## Times a dodge so that its middle comes in `seconds`.
func _dodge_in(seconds: float) -> void:
	var delay := maxf(seconds - Hero.DODGE_SECONDS / 2, 0)
	get_tree().create_timer(delay, false, true).timeout.connect(_dodge)


func _dodge() -> void:
	if is_physics_processing() and hero.is_on_floor() and not _is_at_pit(5):
		hero.dodge()


func _nearest_foe() -> Node2D:
	var nearest: Node2D = null
	var least := INF
	for guard: Node2D in get_tree().get_nodes_in_group("guards"):
		var offset := guard.global_position - hero.global_position
		if FIGHT_BOX.has_point(offset) and offset.length() < least:
			nearest = guard
			least = offset.length()
	return nearest


func _is_at_pit(paces := 1) -> bool:
	var way := hero.run if hero.run else hero.facing
	var space := hero.get_world_2d().direct_space_state
	for pace in range(1, paces + 1):
		var ahead := hero.global_position + PIT_PROBE * way * pace
		var from := ahead + Vector2.UP * PIT_DEPTH
		var to := ahead + Vector2.DOWN * PIT_DEPTH
		if not space.intersect_ray(PhysicsRayQueryParameters2D.create(from, to, 1)):
			return true
	return false
