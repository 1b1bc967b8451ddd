extends "res://duel/controls.gd"
## The duel's controls, and the jump.

const Jumper := preload("knight.gd")


func _physics_process(delta: float) -> void:
	super(delta)
	if Input.is_action_just_pressed("jump"):
		(player as Jumper).jump()
