extends Label3D
## A health component, which shows its points over its parent's head.

signal hurt(knockback: Vector3)
signal emptied

@export var most := 30

@onready var points := most:
	set(value):
		points = clampi(value, 0, most)
		text = str(points)


func _ready() -> void:
	text = str(points)


func lose(amount: int, knockback := Vector3.ZERO) -> void:
	if points == 0:
		return
	points -= amount
	if points == 0:
		emptied.emit()
	else:
		hurt.emit(knockback)
