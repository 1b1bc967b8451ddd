extends "res://tests/harness/probe_2d.gd"
## Guards that are painted as tiles.


## Adds the layer, and returns the brains that its tiles turn into.
func spawn(layer: Node, properties := {}) -> Array:
	var spawner := EnemyTileSpawner2D.new()
	for property in properties:
		spawner.set(property, properties[property])
	var log := record(spawner)
	layer.add_child(spawner)
	add(layer)
	await ticks(2)
	return log.all("guard_spawned").map(func(event): return event.args[0])


func test_each_tile_becomes_a_guard_of_its_logic_in_its_scene():
	var layer := Build2D.map([" o   r ", "#######"])
	layer.set_cell(Vector2i(5, 0), 0, Build2D.LEGEND.r, TileSetAtlasSource.TRANSFORM_FLIP_H)
	var scenes: Dictionary[String, PackedScene] = {"rat": load("res://platformer/guards/rat.tscn")}
	var plain := Build2D.pack(Build2D.guard(Vector2(9, 9)).get_parent())
	var guards := await spawn(layer, {"scenes": scenes, "default_scene": plain})
	check_eq(guards.map(func(guard): return guard.logic), ["officer", "rat"], "logics")
	check_eq(guards.map(func(guard): return guard.facing), [1, -1], "facings")
	check_eq(guards[1].get_parent().scene_file_path.get_file(), "rat.tscn", "the rat's scene")
	check_near(feet(guards[0]), Vector2(1.5, 1), 0.1, "the officer's feet")
	check_near(feet(guards[1]), Vector2(5.5, 1), 0.1, "the rat's feet")
	check_eq(layer.get_used_rect(), Rect2i(0, 1, 7, 1), "the tiles that are left")


func test_with_no_scene_a_guard_looks_like_its_tile_and_fights():
	var guards := await spawn(Build2D.map([" s     ", "#######"]))
	var picture: Sprite2D = guards[0].get_parent().get_child(1)
	check_eq(picture.region_rect, Rect2(64, 32, 32, 32), "the picture")
	var player := add_player(6, 1)
	await until_signal(record(guards[0]), "hit_landed")
	check_eq(player.hits, [8], "hits")


func test_a_scene_with_no_brain_is_told_and_its_tile_is_kept():
	expect_error('the scene for the "officer" at (0, 0) has no EnemyBrain2D')
	var layer := Build2D.map(["o"])
	check_eq(await spawn(layer, {"default_scene": Build2D.pack(Node2D.new())}), [], "guards")
	check_eq(layer.get_used_cells().size(), 1, "tiles")


func test_a_spawner_with_nothing_to_read_says_what_it_lacks():
	expect_error("its parent must be a TileMapLayer")
	expect_error("add a String custom data layer `logic`")
	check_eq(await spawn(Node2D.new()) + await spawn(TileMapLayer.new()), [], "guards")
