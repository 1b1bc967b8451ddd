extends "studio.gd"
## Takes duel.webp: a follow-up of the swordsman's, while a pool burns and another spell flies.

const Duel := preload("res://duel/duel.gd")
const SEED := 3
const SIZE := Vector2i(960, 540)


## `only` may hold a seed.
func shoot(folder: String, only: PackedStringArray) -> void:
	var duel: Duel = load("res://duel/duel.tscn").instantiate()
	duel.fight_seed = only[0].to_int() if only else SEED
	root.add_child(duel)
	var swordsman: EnemyBrain = duel.get_node("Fighters/Swordsman/EnemyBrain")
	swordsman.died.connect(_give_up)
	duel.finished.connect(_give_up.unbind(1))
	duel.get_node("Interface/%Pilot").hide()
	var attack := ""
	while attack not in ["backcut", "chop", "thrust"] or not _has_spells(duel.director.get_shots()):
		attack = await swordsman.window_opened
	await wait(0.05)
	await photograph(folder.path_join("duel.webp"), SIZE)


func _has_spells(shots: Array) -> bool:
	var shapes := {}
	for shot: Dictionary in shots:
		if shot.technique and shot.armed:
			shapes[shot.shape] = true
	return shapes.has_all(["pool", "bolt"])


func _give_up() -> void:
	push_error("This fight has no combo during two spells. Try another seed.")
	quit(1)
