extends SceneTree
## Runs as the editor's main loop. It prints FAIL for whatever does not hold.

const CLASSES := [
	"ArcHitArea",
	"EnemyAttackRegistry",
	"EnemyBrain",
	"EnemyBrain2D",
	"EnemyDirector",
	"EnemyTileSpawner2D"
]


func _initialize():
	await _wait(1)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _wait(0.2)
	EditorInterface.open_scene_from_path("res://level.tscn")
	await _wait(0.5)
	var level := EditorInterface.get_edited_scene_root()
	await _check_drawing(level.get_node("Lion"))
	await _check_warnings(level)
	var menus := root.find_children("", "PopupMenu", true, false)
	var has_item := func(menu):
		return "Enemy Room" in range(menu.item_count).map(menu.get_item_text)
	_check(menus.any(has_item), "the Tools menu has the room")
	var icons := ConfigFile.new()
	icons.load("res://addons/enemy_attacks/enemy_attacks.gdextension")
	for name in CLASSES:
		_check(load(icons.get_value("icons", name)) is Texture2D, name + " has an icon")
	print("The editor has been inspected")
	quit()


func _check_drawing(lion: Node3D):
	await _select(lion)
	_check(_ring_centre().distance_to(Vector3(2, 0, 0)) < 0.1, "rings lie round the lion's feet")
	_check(_mesh("Arcs").get_surface_count() == 1, "its arcs are drawn")
	_check(lion.position == Vector3(2, 1, 0), "it has not moved toward the player")
	_check(lion.get_child_count(true) == 2, "the scene has gained no node")
	lion.position.z = 5
	await _wait(0.3)
	_check(_ring_centre().distance_to(Vector3(2, 0, 5)) < 0.1, "they follow it")
	await _select(lion.get_parent())
	_check(_mesh("Rings").get_surface_count() == 0, "they go with the selection")


func _check_warnings(level: Node):
	_check(_warnings() == "", "a sound scene has no warning")
	var brain := level.get_node("Lion/EnemyBrain")
	brain.enemy_data = brain.enemy_data.duplicate()
	await _select(brain)
	brain.enemy_data.id = "loin"
	level.get_node("EnemyDirector").difficulty = "brutal"
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("dance", Animation.new())
	brain.add_sibling(player)
	await _wait(1.5)
	for part in ['no enemy "loin"', 'no clip for "atk"', "Difficulty is none of"]:
		_check(part in _warnings(), "the scene dock warns: " + part)


## The tooltips of the scene dock's warning signs.
func _warnings() -> String:
	var text := ""
	var dock := root.find_children("", "SceneTreeDock", true, false)[0]
	var item: TreeItem = dock.find_children("", "Tree", true, false)[0].get_root()
	while item:
		for button in item.get_button_count(0):
			var tip := item.get_button_tooltip_text(0, button)
			text += " ".join(tip.replace("\n", " ").split(" ", false)) if "warning" in tip else ""
		item = item.get_next_in_tree()
	return text


func _mesh(ink: String) -> Mesh:
	var plugin := root.find_children("", "EnemyAttacksInternalPlugin", true, false)[0]
	return plugin.get_node("DebugDraw/" + ink).mesh


func _ring_centre() -> Vector3:
	return _mesh("Rings").get_aabb().get_center()


func _select(node: Node):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await _wait(0.3)


func _wait(seconds: float):
	await create_timer(seconds).timeout
	await process_frame
	await process_frame


func _check(holds: bool, what: String):
	if not holds:
		print("FAIL ", what)
