extends "studio.gd"
## Takes survivors.webp, once the count has passed its goal.

const Survivors := preload("res://survivors/survivors.gd")
const SIZE := Vector2i(960, 540)


func shoot(folder: String, _only: PackedStringArray) -> void:
	var scene: Survivors = load("res://survivors/survivors.tscn").instantiate()
	root.add_child(scene)
	while scene.count() < Survivors.GOAL + 1000:
		await scene.hordes[0].members_died
	await wait(0.1)
	await photograph(folder.path_join("survivors.webp"), SIZE)
