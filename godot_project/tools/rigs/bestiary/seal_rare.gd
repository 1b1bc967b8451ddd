extends "seal.gd"
## The seal in its night colours.


func _init() -> void:
	super()
	coat = Color("7a62c4")
	spots = Color("f5a9d0")
