extends "studio.gd"
## Takes stealth.webp: the thief slips out while the watchman goes after a stone.

const Stealth := preload("res://stealth/stealth.gd")
const SIZE := Vector2i(960, 540)


func shoot(folder: String, _only: PackedStringArray) -> void:
	var scene: Stealth = load("res://stealth/stealth.tscn").instantiate()
	root.add_child(scene)
	scene.get_node("Interface/%Pilot").hide()
	await scene.thief.stone_landed
	await wait(2.0)
	await photograph(folder.path_join("stealth.webp"), SIZE)
