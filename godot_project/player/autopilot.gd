extends Node
## Leads the player as a patient person would: it lets an enemy attack, tries to dodge, and then
## hits back. It fumbles now and then, so that a fight shows hits as well as dodges.

const Enemy := preload("res://enemy/enemy.gd")
const Player := preload("player.gd")
const Threat := preload("threat.gd")
## It rolls this many seconds before a blow, which then falls inside the i-frames.
const LEAD := 0.07
## It starts no swing with a blow this many seconds away.
const CAUTION := 0.45
## Seconds after which no strike is still dangerous.
const MEMORY := 4.0
const BLOWS_IN_REPLY := 3
## Seconds that it waits for an attack before it starts one itself.
const PATIENCE := 6.0
## Metres from which it watches.
const WATCHING_DISTANCE := 5.0

@export var player: Player
## The share of strikes that it does not try to dodge.
@export_range(0, 1) var fumbles := 0.25

var random := RandomNumberGenerator.new()

var _threats: Array[Threat] = []
## How long each attack took to open its window, last time. Difficulty shortens it.
var _windups: Dictionary[String, float] = {}
var _blows_owed: Dictionary[Enemy, int] = {}
var _waited := 0.0


func watch(enemy: Enemy) -> void:
	enemy.brain.strike_started.connect(_on_strike_started.bind(enemy))
	enemy.brain.window_opened.connect(_on_window_opened.bind(enemy))
	enemy.brain.attack_finished.connect(_on_attack_finished.bind(enemy).unbind(1))
	enemy.brain.attack_cancelled.connect(_forget.bind(enemy).unbind(1))
	enemy.tree_exiting.connect(_forget.bind(enemy))
	enemy.tree_exiting.connect(func() -> void: _blows_owed.erase(enemy))


func _physics_process(delta: float) -> void:
	player.steer = Vector3.ZERO
	_threats = _threats.filter(func(threat: Threat) -> bool: return threat.age < MEMORY)
	var soonest := INF
	for threat in _threats:
		threat.advance(delta, player.global_position)
		var seconds := threat.seconds_until(player.global_position)
		if seconds >= 0 and seconds < LEAD:
			player.steer = -threat.origin.basis.z.rotated(Vector3.UP, PI / 4)
			player.dodge()
			return
		if seconds >= 0:
			soonest = minf(soonest, seconds)
	var foe := _choose_foe()
	if foe and soonest > CAUTION:
		_engage(foe, delta)


## The nearest enemy that is open to a blow, or else the nearest.
func _choose_foe() -> Enemy:
	var foe: Enemy
	var least := INF
	for enemy: Enemy in get_tree().get_nodes_in_group("enemies"):
		var cost := player.global_position.distance_to(enemy.global_position)
		if not _is_open(enemy):
			cost += 100
		if enemy.is_alive and cost < least:
			least = cost
			foe = enemy
	return foe


func _is_open(enemy: Enemy) -> bool:
	if enemy.brain.get_damage_taken_multiplier() > 1:
		return true
	return _blows_owed.get(enemy, 0) > 0 and enemy.brain.get_phase() in ["", "recovery"]


func _engage(foe: Enemy, delta: float) -> void:
	var gap := player.gap_to(foe)
	if not _is_open(foe):
		_waited += delta
		if _waited > PATIENCE:
			_blows_owed[foe] = BLOWS_IN_REPLY
		var is_unaware := foe.brain.get_state() == EnemyBrain.IDLE
		if is_unaware or (gap > WATCHING_DISTANCE and not foe.brain.get_phase()):
			player.steer_to(foe.global_position)
	elif gap > player.sword.reach * 0.7:
		player.steer_to(foe.global_position)
	elif player.is_free():
		_waited = 0
		_blows_owed[foe] = _blows_owed.get(foe, 0) - 1
		player.strike()


func _on_strike_started(attack_id: String, enemy: Enemy) -> void:
	if random.randf() < fumbles or enemy.current_attack().is_empty():
		return
	var threat := Threat.new(enemy)
	threat.opens = _windups.get(enemy.stats.id + attack_id, threat.opens)
	_threats.append(threat)


func _on_window_opened(attack_id: String, enemy: Enemy) -> void:
	for threat in _threats:
		if threat.enemy == enemy and threat.age < threat.opens + LEAD:
			threat.opens = threat.age
			_windups[enemy.stats.id + attack_id] = threat.age


func _on_attack_finished(enemy: Enemy) -> void:
	_blows_owed[enemy] = BLOWS_IN_REPLY


func _forget(enemy: Enemy) -> void:
	_threats = _threats.filter(func(threat: Threat) -> bool: return threat.enemy != enemy)
