extends Resource
## The game's own stats. The brain reads the fields that it knows by name, and ignores the rest.

@export var id := ""
@export var hp_base := 40
@export var attack_base := 8
@export var move_speed := 4.0

@export var model: PackedScene
@export var drop: PackedScene
