extends VBoxContainer
## An enemy's name, health and poise, with a mark where each of its phases begins.
##
## Put health_bar.tscn in your interface, and set [member brain].

## Seconds that lost health stays lit, and the share of the bar that then drains in a second.
const TRAIL_DELAY := 0.6
const TRAIL_SPEED := 0.4
const FADE_SECONDS := 0.5
const BORDER := 2.0

## An [EnemyBrain], an [EnemyBrainTopDown] or an [EnemyBrain2D]. With none, or a dead one, the bar
## fades out.
@export var brain: Node:
	set = _set_brain
## The name over the bar. If empty, it is the [code]id[/code] of an [EnemyBrain]'s stats, or the
## name of an [EnemyBrain2D]'s body.
@export var title := ""
## Fractions of full health to mark. If empty, they are the [code]hp_frac[/code] of its phases.
@export var marks := PackedFloat32Array()
## Whether an enemy that has poise gets a second bar for it.
@export var shows_poise := true
@export var health_color := Color("e0483c")
@export var trail_color := Color("ffe9c4")
@export var poise_color := Color("ffd75e")
@export var back_color := Color("16141f")

var _health := 0.0
var _trail := 0.0
var _trail_wait := 0.0
var _poise := 0.0
var _most_poise := 0.0
## The entry that `_phase_marks` came from. Null if they are to be read again.
var _entry: Variant
var _phase_marks := PackedFloat32Array()

@onready var _title: Label = $Title
@onready var _health_bar: Control = $Health
@onready var _poise_bar: Control = $Poise


func _ready() -> void:
	modulate.a = 0
	_health_bar.draw.connect(_draw_health)
	_poise_bar.draw.connect(_draw_poise)
	($EnemyAttackRegistry as EnemyAttackRegistry).table_reloaded.connect(_forget_entry)


# It asks on each frame, since no signal tells of poise coming back or of a brain being freed.
func _process(delta: float) -> void:
	var is_there := is_instance_valid(brain) and brain.is_inside_tree()
	if is_there:
		_read_brain()
	_trail_wait -= delta
	_trail = maxf(_health, _trail - (TRAIL_SPEED * delta if _trail_wait <= 0 else 0.0))
	modulate.a = move_toward(modulate.a, float(is_there and _trail > 0), delta / FADE_SECONDS)
	_health_bar.queue_redraw()
	_poise_bar.queue_redraw()


## The share of the bar that is filled, from 0 to 1.
func get_fraction() -> float:
	return _health


## The fractions of full health that are marked.
func get_marks() -> PackedFloat32Array:
	return marks if marks else _phase_marks


func _set_brain(node: Node) -> void:
	if node and not (node is EnemyBrain or node is EnemyBrainTopDown or node is EnemyBrain2D):
		var kinds := "an EnemyBrain, an EnemyBrainTopDown or an EnemyBrain2D"
		var fault := "The brain of %s must be %s, but %s is a %s."
		push_error(fault % [name, kinds, node.name, node.get_class()])
		node = null
	brain = node
	_trail = 0
	_forget_entry()


func _forget_entry() -> void:
	_entry = null


func _read_brain() -> void:
	var health: float = brain.get_health() / maxf(brain.get_max_health(), 1)
	if health < _health:
		_trail_wait = TRAIL_DELAY
	_health = health
	var id := _id()
	if id != _entry:
		_entry = id
		_most_poise = 0
		_phase_marks = _marks_of(id)
	_title.text = title if title else (id if id else str(brain.get_parent().name)).capitalize()
	var poise: float = 0.0 if brain is EnemyBrain2D else brain.get_poise()
	_most_poise = maxf(_most_poise, poise)
	_poise_bar.visible = shows_poise and _most_poise > 0
	# A break refills the poise at once, which would look like a recovery.
	var is_broken: bool = poise == _most_poise and brain.get_state() == EnemyBrain.HURT
	_poise = poise / _most_poise if _most_poise > 0 and health > 0 and not is_broken else 0.0


## Its entry in the attack table. A 2D guard has none.
func _id() -> String:
	var stats: Resource = null if brain is EnemyBrain2D else brain.enemy_data
	return str(stats.id) if stats and "id" in stats else ""


func _marks_of(id: String) -> PackedFloat32Array:
	var fractions := PackedFloat32Array()
	for phase: Dictionary in EnemyAttackRegistry.get_phases(id).slice(1):
		if phase.get("hp_frac") != null:
			fractions.append(phase.hp_frac)
	return fractions


func _draw_health() -> void:
	_fill(_health_bar, 1, back_color, BORDER)
	_fill(_health_bar, _trail, trail_color)
	_fill(_health_bar, _health, health_color)
	for mark in get_marks():
		var x := roundf(clampf(mark, 0, 1) * _health_bar.size.x)
		var notch := Rect2(x - 1, -BORDER, 2, _health_bar.size.y + 2 * BORDER)
		_health_bar.draw_rect(notch.grow(1), back_color)
		_health_bar.draw_rect(notch, Color(trail_color, 1.0 if _health > mark else 0.35))


func _draw_poise() -> void:
	_fill(_poise_bar, 1, back_color, BORDER)
	_fill(_poise_bar, _poise, poise_color)


func _fill(bar: Control, share: float, color: Color, margin := 0.0) -> void:
	bar.draw_rect(Rect2(Vector2.ZERO, bar.size * Vector2(share, 1)).grow(margin), color)
