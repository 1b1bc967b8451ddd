extends "../figure.gd"
## A wooden crate, a metre each way.

const Figure := preload("../figure.gd")
const WOOD := Color("c08a4b")
const FRAME := Color("7d5230")


func shape() -> void:
	joint("crate", "", v())
	add_to(self, 0.5)


## The mimic wears one too, and must not be told from the real thing.
static func add_to(figure: Figure, centre_height: float) -> void:
	var centre := v(0, centre_height)
	figure.box(WOOD, centre, v(0.92, 0.92, 0.92))
	for side: float in [-0.44, 0.44]:
		figure.box(FRAME, centre + v(0.44, 0, side), v(0.12, 1, 0.12))
		figure.box(FRAME, centre + v(0.44, side), v(0.12, 0.12, 0.76))
		for y: float in [-0.44, 0.44]:
			figure.box(FRAME, centre + v(0, y, side), v(0.76, 0.12, 0.12))
