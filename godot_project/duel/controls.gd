extends "res://player/controls.gd"
## The arena's controls, and the shield.

const Knight := preload("knight.gd")


func _physics_process(delta: float) -> void:
	super(delta)
	(player as Knight).hold_shield(Input.is_action_pressed("block"))
