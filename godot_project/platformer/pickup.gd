extends Area2D
## A coin or a medicine, which waits to be touched.

signal taken(item: String)

var item := "coin"


func _ready() -> void:
	$Sprite.texture = load("res://platformer/art/%s.png" % item)
	body_entered.connect(_on_body_entered)


func _on_body_entered(_hero: Node2D) -> void:
	taken.emit(item)
	queue_free()
