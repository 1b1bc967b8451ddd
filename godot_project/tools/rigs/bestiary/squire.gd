extends "duelist.gd"
## The duelist's arms and clips, in the hero's colour.


func _init() -> void:
	super()
	coat = Color("3d7be0")
