extends Node
## Leads the player from the keyboard, the mouse or a gamepad.

const Player := preload("player.gd")

@export var player: Player


func _physics_process(_delta: float) -> void:
	var stick := Input.get_vector("move_left", "move_right", "move_up", "move_down")
	player.steer = Vector3(stick.x, 0, stick.y)
	if Input.is_action_just_pressed("dodge"):
		player.dodge()
	elif Input.is_action_pressed("strike"):
		player.strike()
