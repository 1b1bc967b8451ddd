extends SceneTree
## One process of new_process.sh. It prints the stretch that follows each of many ticks.

const Skirmish := preload("skirmish.gd")
const IDS := ["fencer", "imp", "king", "mage", "seer"]
const STRETCH := 13


func _initialize() -> void:
	var folder := OS.get_cmdline_user_args()[0]
	var role := OS.get_cmdline_user_args()[1]
	Skirmish.use_moves(folder)
	# So that the names that Godot makes up differ from one process to the next.
	for _node in role.length():
		root.add_child(Node.new())
	var level: Skirmish
	for tick in range(0, 700, STRETCH):
		var path := folder.path_join("%d.save" % tick)
		if level == null or role == "load":
			level = await _replace(level)
		if role == "save":
			FileAccess.open(path, FileAccess.WRITE).store_buffer(level.director.save_state())
		elif role == "load":
			level.load_at(FileAccess.get_file_as_bytes(path), tick)
		print("\n".join(level.run(STRETCH)), level.director.get_state_hash())
	quit()


func _replace(old: Skirmish) -> Skirmish:
	if old:
		old.free()
	var level := Skirmish.new(IDS)
	root.add_child(level)
	await physics_frame
	await physics_frame
	return level
