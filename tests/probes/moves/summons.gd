extends "support/fight.gd"
## Enemies that call up others.


func test_summons_stand_beside_their_summoner_and_fight():
	await _summoner({"scene": _scene(_minion()), "count": 2, "radius": 3}, 8)
	await attack()
	check_eq(events.count("summoned"), 2)
	for event in events.all("summoned"):
		check_eq(event.args[0].get_parent().get_parent(), body.get_parent())
		check_eq(event.args[0].get_target(), target)
	await until(func(): return not target.hits.is_empty(), 10, "a minion's hit")


func test_it_is_in_place_and_on_its_side_by_its_ready():
	var minion := _minion()
	var source := "extends CharacterBody3D\nvar seen := []\nfunc _ready():\n"
	source += "\tseen = [global_transform, $EnemyBrain.faction, $EnemyBrain.hostile_to,"
	minion.set_script(script_of(source + "$EnemyBrain.target_group, $EnemyBrain.target]"))
	var holder := Node3D.new()
	holder.add_child(minion)
	minion.position = Vector3(4, 2, 1)
	minion.get_node("EnemyBrain").model_front = EnemyBrain.FRONT_NEG_Z
	await _summoner({"scene": _scene(holder), "radius": 3}, 8)
	var room := add(Node3D.new())
	room.transform = Transform3D(Basis(Vector3.UP, 1), Vector3(5, 1, -2))
	body.reparent(room)
	brain.faction = "undead"
	brain.hostile_to = ["living"]
	brain.target_group = "heroes"
	brain.target = target
	await attack()
	var seen: Array = events.args("summoned")[0].get_parent().seen
	check_near(seen[0].origin.y, 0.9, 0.02, "the height of its middle")
	check_near((seen[0].origin * Vector3(1, 0, 1)).length(), 3.0, 0.02, "its distance")
	check_near(-seen[0].basis.z, Vector3.BACK, 0.02, "its facing")
	check_eq(seen.slice(1), [&"undead", PackedStringArray(["living"]), &"heroes", target])


func test_max_alive_counts_the_living():
	await _summoner({"scene": _scene(_minion()), "count": 2, "max_alive": 3}, 40)
	await attack()
	await attack()
	check_eq(events.count("summoned"), 3)
	events.args("summoned", 0)[0].kill()
	events.args("summoned", 1)[0].get_parent().free()
	await attack()
	check_eq(events.count("summoned"), 5)


func test_summons_die_with_a_summoner_that_dies_or_is_freed():
	var summon := {"scene": _scene(_minion()), "dies_with_summoner": true}
	for ending in [func(): brain.kill(), func(): body.free()]:
		await _summoner(summon, 40)
		await attack()
		var heard := record(events.args("summoned")[0])
		ending.call()
		await until_signal(heard, "died", 1, 0.1)
		for child in get_children():
			child.free()


func test_a_scene_that_does_not_load_gets_one_error():
	for path in ["res://nowhere.tscn", "res://tests/harness/build.gd"]:
		expect_error('"call" of the enemy "foe" summons "%s", which cannot be loaded' % path)
		await _summoner({"scene": path, "count": 3})
		await attack("call")
		await attack("call")
		check_eq([events.count("summoned"), events.count("attack_finished")], [0, 2])
		body.free()


func test_a_scene_with_no_brain_gets_one_error():
	expect_error("has no EnemyBrain under a CharacterBody3D")
	await _summoner({"scene": _scene(CharacterBody3D.new()), "count": 3})
	var children := get_child_count()
	await attack()
	check_eq([events.count("summoned"), get_child_count()], [0, children])


func test_a_summons_may_free_itself_as_it_enters():
	var minion := _minion()
	minion.set_script(script_of("extends CharacterBody3D\nfunc _ready(): $EnemyBrain.free()"))
	await _summoner({"scene": _scene(minion)})
	await attack()
	check_eq([events.count("summoned"), events.count("attack_finished")], [0, 1])


func _summoner(summon: Dictionary, distance := 8.0):
	var call_up := {"id": "call", "kind": "none", "events": [{"at": 0.3, "summon": summon}]}
	await fight({"attacks": [call_up]}, distance)


func _minion() -> CharacterBody3D:
	return centred(Build.enemy(Vector3.ZERO, {}, {}).get_parent())


## Saves and frees `root`, and returns the file's path.
func _scene(root: Node) -> String:
	for node in root.find_children("", "Node", true, false):
		node.owner = root
	var packed := PackedScene.new()
	packed.pack(root)
	root.free()
	var path := scratch_folder.path_join("minion_%d.tscn" % Time.get_ticks_usec())
	ResourceSaver.save(packed, path)
	return path
