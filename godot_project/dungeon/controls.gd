extends Node
## Leads the knight from the keyboard, the mouse or a gamepad.

const Knight := preload("knight.gd")

@export var knight: Knight


func _physics_process(_delta: float) -> void:
	knight.steer = Input.get_vector("move_left", "move_right", "move_up", "move_down")
	knight.wants_shield = Input.is_action_pressed("block")
	if Input.is_action_just_pressed("dodge"):
		knight.dodge()
	elif Input.is_action_pressed("strike"):
		knight.strike()
