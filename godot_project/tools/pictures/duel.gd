extends "studio.gd"
## Takes duel.webp: the duel at its first parry while a spell is in the air.

const Duel := preload("res://duel/duel.gd")
const SIZE := Vector2i(960, 540)


## `only` may hold a seed.
func shoot(folder: String, only: PackedStringArray) -> void:
	var duel: Duel = load("res://duel/duel.tscn").instantiate()
	duel.fight_seed = only[0].to_int() if only else 1
	root.add_child(duel)
	var swordsman: EnemyBrain = duel.get_node("Fighters/Swordsman/EnemyBrain")
	swordsman.died.connect(_give_up)
	duel.finished.connect(_give_up.unbind(1))
	duel.get_node("%Pilot").hide()
	await swordsman.hit_parried
	while not duel.director.get_shots().any(_is_spell):
		await swordsman.hit_parried
	await wait(0.1)
	var picture := await capture()
	picture.resize(SIZE.x, SIZE.y, Image.INTERPOLATE_LANCZOS)
	var path := folder.path_join("duel.webp")
	report(picture.save_webp(path, true, 0.85), path)


func _is_spell(shot: Dictionary) -> bool:
	return shot.technique != "" and shot.armed


func _give_up() -> void:
	push_error("This fight has no parry during a spell. Try another seed.")
	quit(1)
