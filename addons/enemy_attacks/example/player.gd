extends CharacterBody3D
## A player to try enemies on. All that they need of it is the group "player" and take_damage().

const SPEED := 5.0
const DODGE_SPEED := 11.0
const DODGE_SECONDS := 0.25
const STRIKE_SECONDS := 0.4
const REACH := 3.5
const DAMAGE := 20
const FULL_HEALTH := 100

var health := FULL_HEALTH

var _dodge_left := 0.0
var _strike_left := 0.0

@onready var _label: Label = $Health
@onready var _blade: Node3D = $Blade


func _physics_process(delta: float) -> void:
	_dodge_left -= delta
	_strike_left -= delta
	var input := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	var pace := DODGE_SPEED if is_invincible() else SPEED
	velocity = Vector3(input.x * pace, velocity.y, input.y * pace) + get_gravity() * delta
	move_and_slide()
	_blade.visible = _strike_left > STRIKE_SECONDS / 2
	_label.text = "Health %d" % health
	if health <= 0 or position.y < -10:
		get_tree().reload_current_scene()


func _unhandled_key_input(event: InputEvent) -> void:
	match event.keycode if event.is_pressed() and not event.is_echo() else KEY_NONE:
		KEY_SPACE when _dodge_left < -DODGE_SECONDS:
			_dodge_left = DODGE_SECONDS
		KEY_X when _strike_left <= 0:
			_strike()
		KEY_R:
			get_tree().reload_current_scene()


func take_damage(amount: int) -> void:
	health -= amount
	print("Hit for %d, %d left" % [amount, health])


## Attacks pass through while this is true.
func is_invincible() -> bool:
	return _dodge_left > 0


func _strike() -> void:
	_strike_left = STRIKE_SECONDS
	for brain: EnemyBrain in get_tree().root.find_children("", "EnemyBrain", true, false):
		var way: Vector3 = (brain.get_parent().global_position - global_position).slide(Vector3.UP)
		if way.length() < REACH:
			brain.take_hit(DAMAGE, way.normalized() * 4, {"source": self})
