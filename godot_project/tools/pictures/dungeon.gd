extends "studio.gd"
## Takes dungeon.webp, at a spell of the mage's, and dungeon-boss.webp, at a beam of the boss's.

const Dungeon := preload("res://dungeon/dungeon.gd")
const SIZE := Vector2i(1280, 720)


func shoot(folder: String, _only: PackedStringArray) -> void:
	var scene: Dungeon = load("res://dungeon/dungeon.tscn").instantiate()
	scene.fight_seed = 4
	root.add_child(scene)
	scene.get_node("Interface/%Pilot").hide()
	while scene.director.get_shots().size() < 10:
		await physics_frame
	await wait(0.5)
	await photograph(folder.path_join("dungeon.webp"), SIZE)
	while scene.boss == null or scene.boss.get_attack_id() != "wheel":
		await physics_frame
	await wait(2.2)
	await photograph(folder.path_join("dungeon-boss.webp"), SIZE)
