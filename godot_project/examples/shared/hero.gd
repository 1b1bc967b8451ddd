extends CharacterBody3D
## A sparring partner that plays by itself: it goes to the nearest enemy and strikes now and then.

signal struck(enemy: Node3D, knockback: Vector3)

const Health := preload("health.gd")
const SPEED := 2.0
const REACH := 1.7

@export var seconds_between_strikes := 3.0

@onready var health: Health = $Health
@onready var _rest := seconds_between_strikes
@onready var _clips: AnimationPlayer = $Model/AnimationPlayer


func _ready() -> void:
	health.hurt.connect(_clips.play.bind("hurt").unbind(1))
	health.emptied.connect(func() -> void: health.points = health.most)


func _physics_process(delta: float) -> void:
	_rest -= delta
	var enemy := _nearest_enemy()
	var way := (
		(enemy.global_position - global_position).slide(Vector3.UP) if enemy else Vector3.ZERO
	)
	if way:
		rotation.y = rotate_toward(rotation.y, atan2(way.x, way.z), 8 * delta)
	if _clips.current_animation in ["hurt", "strike"]:
		return
	if way.length() > REACH:
		velocity = way.normalized() * SPEED
		move_and_slide()
		_clips.play("run")
	elif enemy and _rest <= 0:
		_rest = seconds_between_strikes
		_clips.play("strike")
		struck.emit(enemy, way.normalized() * 5)
	else:
		_clips.play("idle")


func _nearest_enemy() -> Node3D:
	var nearest: Node3D
	var least := INF
	for enemy: Node3D in get_tree().get_nodes_in_group("enemies"):
		var distance := global_position.distance_to(enemy.global_position)
		if distance < least:
			nearest = enemy
			least = distance
	return nearest
