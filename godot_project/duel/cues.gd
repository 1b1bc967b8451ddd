extends Node
## Plays the `cue` events of the table. It is the only script on any fighter, and decides nothing.

const Effects := preload("res://effects/effects.gd")

@onready var _model: Node3D = $"../Model"


func play(cue: String) -> void:
	match cue:
		"unblockable":
			Effects.flash(_model, Effects.GOLD, 0.7)
		"unstoppable":
			Effects.flash(_model, Effects.RED, 0.5)
		"conjure":
			Effects.flash(_model, Effects.GREEN, 0.6)
			Effects.sparks(_model, Effects.GREEN)
