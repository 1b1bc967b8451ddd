extends "res://duel/knight.gd"
## The duel's knight, who can also jump, be grabbed, and strike a part.

const JUMP_SPEED := 7.5
## Metres from a part's node within which the sword's arc strikes that part.
const PART_RADIUS := 0.7
## How fast it is drawn to the claw that holds it, in shares of the way a second.
const GRIP_STIFFNESS := 30.0

var holder: PhysicsBody3D

## Whom this swing has hit.
var _struck: Array[Node3D] = []


func _ready() -> void:
	super()
	# The boss is large enough to hide it.
	var mesh := Effects.mesh_of(_model)
	var paint: BaseMaterial3D = mesh.get_active_material(0).duplicate()
	paint.stencil_mode = BaseMaterial3D.STENCIL_MODE_XRAY
	paint.stencil_color = Color(Effects.BLUE, 0.5)
	mesh.material_override = paint


## A roll is judged in `answer_hit()` instead, which is told what the hit is.
func is_invincible() -> bool:
	return false


func answer_hit(hit: Dictionary) -> String:
	# A roll stays on the floor, so it is no way over a shockwave.
	return "dodged" if super.is_invincible() and hit.element != "earth" else super(hit)


## What does not push it does not make it flinch, or overlapping pools would never let it go.
func take_damage(amount: int, knockback: Vector3, knockdown: bool) -> void:
	if knockback or knockdown:
		super(amount, knockback, knockdown)
	else:
		_suffer(amount)


func set_held(by: Node3D) -> void:
	if is_instance_valid(holder):
		remove_collision_exception_with(holder)
	holder = by
	velocity = Vector3.ZERO
	if holder:
		add_collision_exception_with(holder)


## A jump may cut a strike short.
func jump() -> void:
	if is_on_floor() and not holder and _action in [Action.FREE, Action.STRIKE]:
		_action = Action.FREE
		velocity.y = JUMP_SPEED


func dodge() -> void:
	if is_on_floor() and not holder:
		super()


func strike() -> void:
	if not holder:
		super()


func is_free() -> bool:
	return super() and not holder


func _move(delta: float) -> void:
	if not holder:
		super(delta)
		return
	if _action == Action.FREE:
		_animation.play("held", 0.1)
	# It slides there, so that a claw that reaches over a wall does not take it out of the arena.
	var claw: Node3D = holder.get_node("Claw")
	velocity = (claw.global_position - global_position) * GRIP_STIFFNESS
	move_and_slide()


func _walk() -> Vector3:
	if is_on_floor():
		return super()
	_animation.play("jump", 0.1)
	if steer:
		_face(steer, 0.3)
	return steer * SPEED


## The sword takes a body with no `collision_radius` for a small one, so it is told the stats'.
func _swing_sword() -> void:
	super()
	if not _is_cutting:
		_struck.clear()
		return
	for enemy: Node3D in get_tree().get_nodes_in_group("enemies"):
		var stats: EnemyBrainStats = (enemy.get_node("EnemyBrain") as EnemyBrain).enemy_data
		if sword.contains(enemy.global_position, stats.collision_radius):
			_on_sword_hit(enemy)


func _on_sword_hit(enemy: Node3D) -> void:
	if enemy not in _struck:
		_struck.append(enemy)
		super(enemy)


func _details(enemy: Node3D) -> Dictionary:
	var details := super(enemy)
	for part: Node3D in get_tree().get_nodes_in_group("parts"):
		if enemy.is_ancestor_of(part) and sword.contains(part.global_position, PART_RADIUS):
			details.part = part.name.to_lower()
	return details
