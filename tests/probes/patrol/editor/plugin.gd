@tool
extends EditorPlugin


func _ready() -> void:
	await get_tree().create_timer(0.5).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	EditorInterface.open_scene_from_path("res://addons/inspector/level.tscn")
	await get_tree().create_timer(1.5).timeout
	var body: Node2D = EditorInterface.get_edited_scene_root().get_node("Guard")
	var hidden := body.get_child_count(true) - body.get_child_count()
	print(
		(
			"body at %s, with %d children and %d sketch"
			% [body.position, body.get_child_count(), hidden]
		)
	)
	for editor in get_tree().root.find_children("*", "SceneTreeEditor", true, false):
		for tree: Tree in editor.find_children("*", "Tree", true, false):
			_print_warnings(tree.get_root())
	get_tree().quit()


func _print_warnings(item: TreeItem) -> void:
	while item:
		for button in item.get_button_count(0):
			print(item.get_button_tooltip_text(0, button).replace("\n", " ").replace("     ", " "))
		item = item.get_next_in_tree()
