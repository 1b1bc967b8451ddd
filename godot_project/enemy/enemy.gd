extends CharacterBody3D
## One enemy, of any kind. Its EnemyBrain does all the fighting: this script only gives it a body
## and a model, and answers its signals.

const Effects := preload("res://effects/effects.gd")
const Nameplate := preload("res://ui/nameplate.gd")
const STATES: Array[String] = ["idle", "chasing", "attacking", "loafing", "hurt", "dead"]
## An enemy with this much health is too heavy to stagger.
const HEAVY := 140
## Seconds after a stagger in which there is no other, so that mashing the sword does not win.
const POISE := 2.0

## Set it before the enemy enters the tree.
@export var stats: EnemyBrainStats

# The player's ArcHitArea reads these two, as an EnemyBrain reads them from the player.
var collision_radius := 0.5
var is_alive := true

## Of its model at rest, in metres.
var height := 0.0

var _model: Node3D

@onready var brain: EnemyBrain = $EnemyBrain
@onready var _nameplate: Nameplate = $Nameplate
@onready var _poise: Timer = $Poise


func _ready() -> void:
	collision_radius = stats.collision_radius
	$CollisionShape3D.shape.radius = collision_radius
	_model = load("res://models/%s.glb" % stats.model_id).instantiate()
	add_child(_model)
	_nameplate.title = stats.id.capitalize()
	height = Effects.mesh_of(_model).get_aabb().end.y
	# Clear of a raised arm, which is the telegraph that the player must see.
	_nameplate.height = height * 1.2 + 0.8

	brain.enemy_data = stats
	brain.can_stagger = stats.hp_base < HEAVY
	brain.state_changed.connect(_on_state_changed)
	brain.damaged.connect(_on_damaged)
	brain.died.connect(_on_died)
	brain.death_finished.connect(_on_death_finished)
	_poise.timeout.connect(func() -> void: brain.can_stagger = true)


func _process(_delta: float) -> void:
	_nameplate.health = float(brain.get_health()) / brain.get_max_health()
	# A bar over an idle enemy would give the mimic away.
	_nameplate.visible = brain.get_state() not in [EnemyBrain.IDLE, EnemyBrain.DEAD]
	_nameplate.phase = brain.get_phase()
	_nameplate.detail = STATES[brain.get_state()]
	if brain.get_damage_taken_multiplier() > 1:
		_nameplate.detail = "takes %d%% damage" % roundi(100 * brain.get_damage_taken_multiplier())
	elif brain.get_phase():
		_nameplate.detail = "%s: %s" % [brain.get_attack_id(), brain.get_phase()]


## The row of the table for the attack that it is making.
func current_attack() -> Dictionary:
	for attack: Dictionary in EnemyAttackRegistry.get_attacks(stats.id, stats.attack_range):
		if attack.id == brain.get_attack_id():
			return attack
	return {}


func _on_state_changed(_from: int, to: int) -> void:
	if to == EnemyBrain.HURT:
		brain.can_stagger = false
		_poise.start(POISE)


func _on_damaged(amount: int) -> void:
	Effects.flash(_model, Color.WHITE)
	Effects.sparks(self, Effects.GOLD)
	Effects.shout(self, str(amount), Effects.GOLD)


func _on_died() -> void:
	is_alive = false
	collision_layer = 0


func _on_death_finished() -> void:
	var sinking := create_tween()
	sinking.tween_property(_model, "position:y", -2.0, 0.8).set_delay(0.4)
	sinking.tween_callback(queue_free)
