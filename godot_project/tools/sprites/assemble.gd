extends SceneTree
## Makes the platformer's SpriteFrames and TileSet from the pictures that paint.gd wrote.

const Cast := preload("cast.gd")
const Poses := preload("poses.gd")
const Props := preload("props.gd")

const ART := "res://platformer/art/"
const FRAMES_A_SECOND := 10.0


func _initialize() -> void:
	for name: String in Cast.FIGURES:
		_save(_frames(name), name)
	_save(_tile_set(), "tiles")


func _frames(name: String) -> SpriteFrames:
	var frames := SpriteFrames.new()
	frames.remove_animation("default")
	var animations := Poses.of(Cast.FIGURES[name])
	for row in animations.size():
		var animation: String = animations.keys()[row]
		frames.add_animation(animation)
		frames.set_animation_speed(animation, FRAMES_A_SECOND)
		frames.set_animation_loop(animation, animation in Poses.LOOPS)
		for column: int in animations[animation].size():
			var frame := AtlasTexture.new()
			frame.resource_scene_unique_id = "%s_%d" % [animation, column]
			frame.atlas = load(ART + name + ".png")
			frame.region = Rect2i(Vector2i(column, row) * Cast.FRAME, Cast.FRAME)
			frames.add_frame(animation, frame)
	return frames


func _tile_set() -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i.ONE * Props.TILE
	tiles.add_physics_layer()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "logic")
	tiles.set_custom_data_layer_type(0, TYPE_STRING)
	var atlas := TileSetAtlasSource.new()
	atlas.resource_scene_unique_id = "atlas"
	atlas.texture = load(ART + "tiles.png")
	atlas.texture_region_size = tiles.tile_size
	tiles.add_source(atlas)
	for column in Props.GROUND.size():
		var name: String = Props.GROUND.keys()[column]
		var tile := _add_tile(atlas, Vector2i(column, 0))
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, Props.GROUND[name])
		tile.set_collision_polygon_one_way(0, 0, name == "plank")
	for column in Props.MARKERS.size():
		_add_tile(atlas, Vector2i(column, 1)).set_custom_data("logic", Props.MARKERS.keys()[column])
	return tiles


func _add_tile(atlas: TileSetAtlasSource, at: Vector2i) -> TileData:
	atlas.create_tile(at)
	return atlas.get_tile_data(at, 0)


func _save(resource: Resource, name: String) -> void:
	if ResourceSaver.save(resource, ART + name + ".tres") != OK:
		push_error("could not write %s.tres" % name)
