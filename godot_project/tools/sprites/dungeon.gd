extends SceneTree
## Makes the dungeon's art: SpriteFrames from pictures of the 3D models, and its TileSet.

const ART := "res://dungeon/art/"
const PIXELS_PER_METRE := 24
const FRAMES_A_SECOND := 12.0
const MOST_FRAMES := 14
const SHEET_WIDTH := 2048
const OUTLINE := Color("16141f")
## Degrees that a model is turned for each direction. Those to the left are these flipped.
const EIGHT := {"down": 0, "down_right": 45, "right": 90, "up_right": 135, "up": 180}
const FOUR := {"down": 0, "right": 90, "up": 180}
## Each model's scale, the side of its frames, and its directions.
const MODELS := {
	"hero": [1.0, 128, EIGHT],
	"duelist": [1.0, 160, EIGHT],
	"squire": [0.85, 160, EIGHT],
	"bowman": [1.0, 128, EIGHT],
	"warlock": [1.0, 160, EIGHT],
	"wolf": [0.75, 128, EIGHT],
	"cinder": [1.0, 96, FOUR],
	"forgemaster": [1.0, 320, FOUR],
}


func _initialize() -> void:
	await process_frame
	_save(_tile_set(), "tiles")
	for model: String in MODELS:
		_save(await _frames(model), model)
	quit()


func _frames(model: String) -> SpriteFrames:
	var side: int = MODELS[model][1]
	var ways: Dictionary = MODELS[model][2]
	var studio := _studio(model)
	var players := studio.find_children("", "AnimationPlayer", true, false)
	var frames := SpriteFrames.new()
	frames.remove_animation("default")
	var pictures: Dictionary[AtlasTexture, Image] = {}
	for clip: String in players[0].get_animation_list():
		var length: float = players[0].get_animation(clip).length
		var count := mini(ceili(length * FRAMES_A_SECOND), MOST_FRAMES)
		for way: String in ways:
			frames.add_animation(clip + "_" + way)
			frames.set_animation_speed(clip + "_" + way, count / length)
		for index in count:
			for player: AnimationPlayer in players:
				player.play(clip, -1, 0.0)
				player.seek((index + 0.5) / count * length, true)
			await process_frame
			await RenderingServer.frame_post_draw
			var row := studio.get_texture().get_image()
			for place in ways.size():
				var picture := _outlined(row.get_region(Rect2i(place * side, 0, side, side)))
				var used := picture.get_used_rect()
				var frame := AtlasTexture.new()
				frame.margin = Rect2(used.position, picture.get_size() - used.size)
				pictures[frame] = picture.get_region(used)
				frames.add_frame(clip + "_" + ways.keys()[place], frame)
	studio.free()
	_pack(pictures)
	return frames


## The model in each of its directions, side by side, with its feet in the middle of each frame.
func _studio(model: String) -> SubViewport:
	var side: int = MODELS[model][1]
	var turns: Array = MODELS[model][2].values()
	var studio := SubViewport.new()
	studio.size = Vector2i(side * turns.size(), side)
	studio.own_world_3d = true
	studio.transparent_bg = true
	studio.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(studio)
	for place in turns.size():
		var figure: Node3D = load("res://models/%s.glb" % model).instantiate()
		figure.scale *= MODELS[model][0]
		figure.rotation_degrees.y = turns[place]
		figure.position.x = (place - (turns.size() - 1) / 2.0) * side / PIXELS_PER_METRE
		studio.add_child(figure)
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees.x = -60
	sun.light_energy = 0.7
	var camera := Camera3D.new()
	camera.set_orthogonal(float(side) / PIXELS_PER_METRE, 0.1, 40)
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.65, 0.65, 0.75)
	studio.add_child(sun)
	studio.add_child(camera)
	camera.look_at_from_position(Vector3(0, 11, 16), Vector3.ZERO)
	return studio


func _outlined(picture: Image) -> Image:
	var whole := Rect2i(Vector2i.ZERO, picture.get_size())
	var ink := _blank(whole.size)
	ink.fill(OUTLINE)
	var outlined := _blank(whole.size)
	for shift: Vector2i in [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN]:
		outlined.blit_rect_mask(ink, picture, whole, shift)
	outlined.blend_rect(picture, whole, Vector2i.ZERO)
	return outlined


## Puts the pictures on one sheet in rows, the tallest first.
func _pack(pictures: Dictionary[AtlasTexture, Image]) -> void:
	var order := pictures.keys()
	order.sort_custom(
		func(a: AtlasTexture, b: AtlasTexture) -> bool: return a.margin.size.y < b.margin.size.y
	)
	var corner := Vector2i.ZERO
	var bottom := 0
	for frame: AtlasTexture in order:
		var size := pictures[frame].get_size()
		if corner.x + size.x > SHEET_WIDTH:
			corner = Vector2i(0, bottom + 1)
		frame.region = Rect2i(corner, size)
		bottom = maxi(bottom, corner.y + size.y)
		corner.x += size.x + 1
	var sheet := _blank(Vector2i(SHEET_WIDTH, bottom))
	for frame in pictures:
		sheet.blit_rect(
			pictures[frame], Rect2i(Vector2i.ZERO, frame.region.size), frame.region.position
		)
	var texture := _texture(sheet)
	for frame in pictures:
		frame.atlas = texture


## Four floors in the first row. Below them is a wall, which is drawn a tile higher than it stands.
func _tile_set() -> TileSet:
	var tile := PIXELS_PER_METRE
	var sheet := _blank(Vector2i(4, 3) * tile)
	for column in 4:
		var stone := Color("3d4252").lightened(0.02 * column)
		sheet.fill_rect(Rect2i(column * tile, 0, tile, tile), stone.darkened(0.18))
		sheet.fill_rect(Rect2i(column * tile + 1, 1, tile - 1, tile - 1), stone)
		sheet.fill_rect(
			Rect2i(column * (tile + 4) + 4, 17 - 4 * column, 3, 1), stone.darkened(0.12)
		)
	sheet.fill_rect(Rect2i(0, tile, tile, tile), Color("7b7f94"))
	sheet.fill_rect(Rect2i(1, tile + 1, tile - 2, tile - 2), Color("686c82"))
	sheet.fill_rect(Rect2i(0, 2 * tile, tile, tile), Color("23222f"))
	for brick in 12:
		var row := brick % 4
		var box := Rect2i((brick >> 2) * 12 - row % 2 * 6, 2 * tile + row * 6, 11, 5)
		sheet.fill_rect(
			box.intersection(Rect2i(0, 0, tile, 3 * tile)), Color("504c63").darkened(0.08 * row)
		)

	var tiles := TileSet.new()
	tiles.tile_size = Vector2i.ONE * tile
	tiles.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = _texture(sheet)
	atlas.texture_region_size = tiles.tile_size
	tiles.add_source(atlas)
	for column in 4:
		atlas.create_tile(Vector2i(column, 0))
	atlas.create_tile(Vector2i(0, 1), Vector2i(1, 2))
	var wall := atlas.get_tile_data(Vector2i(0, 1), 0)
	var half := tile / 2.0
	wall.texture_origin = Vector2i(0, int(half))
	wall.add_collision_polygon(0)
	wall.set_collision_polygon_points(
		0,
		0,
		[Vector2(-half, -half), Vector2(half, -half), Vector2(half, half), Vector2(-half, half)]
	)
	return tiles


func _blank(size: Vector2i) -> Image:
	return Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)


func _texture(picture: Image) -> Texture2D:
	var texture := PortableCompressedTexture2D.new()
	texture.keep_compressed_buffer = true
	texture.create_from_image(picture, PortableCompressedTexture2D.COMPRESSION_MODE_LOSSLESS)
	return texture


func _save(resource: Resource, name: String) -> void:
	if ResourceSaver.save(resource, ART + name + ".res", ResourceSaver.FLAG_COMPRESS) != OK:
		push_error("could not write %s.res" % name)
