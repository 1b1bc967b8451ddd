extends CharacterBody3D
## A game's own enemy. It keeps health, statuses and drops, and leaves the fighting to a brain.

const Data := preload("enemy_data.gd")
const POISON_A_SECOND := 4.0

@export var data: Data

var brain := EnemyBrain.new()
var health := 0.0
var is_alive := true
## The seconds that each has left.
var statuses: Dictionary[String, float] = {}

@onready var label: Label3D = $Label3D


func _init() -> void:
	add_child(brain)


func _ready() -> void:
	health = data.hp_base
	add_child(data.model.instantiate())
	brain.enemy_data = data
	brain.died.connect(_on_died)
	brain.death_finished.connect(queue_free)


func _physics_process(delta: float) -> void:
	if "poison" in statuses:
		_lose_health(POISON_A_SECOND * delta)
	for status: String in statuses.keys():
		statuses[status] -= delta
		if statuses[status] <= 0:
			statuses.erase(status)
			_follow_statuses()
	label.text = "%d %s" % [ceilf(health), " ".join(statuses.keys())]


func take_damage(amount: int, knockback := Vector3.ZERO) -> void:
	_lose_health(amount * brain.get_damage_taken_multiplier())
	brain.stagger(knockback)


func apply_status_effect(status: String, duration: float) -> void:
	statuses[status] = duration
	_follow_statuses()


func _follow_statuses() -> void:
	brain.time_scale = 0.0 if "freeze" in statuses else 0.5 if "slow" in statuses else 1.0
	brain.can_attack = "stun" not in statuses


func _lose_health(amount: float) -> void:
	health = maxf(health - amount, 0)
	if health == 0:
		brain.kill()


## The brain can also die by itself, as a berserk enemy does, so all of dying is done here.
func _on_died() -> void:
	is_alive = false
	remove_from_group("enemies")
	label.hide()
	var drop: Node3D = data.drop.instantiate()
	drop.position = position
	add_sibling(drop)
