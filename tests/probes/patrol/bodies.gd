extends "res://tests/harness/probe_2d.gd"
## Guards among cracks, pits, the older TileMap and a solid player, all on layer 1.


class Faller:
	extends CharacterBody2D

	var hits := 0

	func _physics_process(delta):
		velocity = Vector2(0, 0.0 if is_on_floor() else velocity.y + 980 * delta)
		move_and_slide()

	func take_damage(_amount):
		hits += 1


func add_faller(x: float, y := 0.0) -> Faller:
	var body := Faller.new()
	body.position = Vector2(x, y) * TILE
	return add(Build2D.with_box(body, Vector2(20, 30), Vector2(0, -15)))


## The same tiles as `Build2D.map` paints, on the deprecated node.
func add_old_map(rows: Array, zoom := 1.0):
	var map = ClassDB.instantiate("TileMap")
	map.tile_set = Build2D.TILES
	map.scale *= zoom
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] in Build2D.LEGEND:
				map.set_cell(0, Vector2i(x, y), 0, Build2D.LEGEND[rows[y][x]])
	add(map)


func test_it_moves_no_one_whom_it_walks_into():
	add_slab(-4, 4)
	add(Build2D.polygon([Vector2(3, -3), Vector2(3.1, -3), Vector2(3.1, 0), Vector2(3, 0)]))
	var player := add_faller(2)
	player.add_to_group("player")
	var bystander := add_faller(-1.5)
	add_guard(-3, 0, {"overrides": {"attacks": [], "touch_damage": 1}})
	await seconds(8)
	check(player.hits > 0, "it has touched the player")
	check_near(player.position, Vector2(2 * TILE, 0), 0.5, "the player")
	check_near(bystander.position, Vector2(-1.5 * TILE, 0), 0.5, "the bystander")


func test_it_does_not_carry_one_who_stands_on_its_head():
	add_slab()
	var rider := add_faller(0, -1.3)
	var brain := add_guard()
	await seconds(2)
	check(feet(brain).x > 1, "it has walked on")
	check_near(rider.position, Vector2.ZERO, 1.0, "the rider")


func test_its_corpse_blocks_no_one_once_the_animation_has_ended():
	add_slab()
	var player := add_faller(-1)
	var brain := add_guard()
	var is_blocking := func():
		return player.test_move(player.transform.translated(Vector2.UP), Vector2(3 * TILE, 0))
	await ticks(2)
	brain.kill()
	await ticks(2)
	check(is_blocking.call(), "it blocks while it dies")
	await brain.death_finished
	await ticks(2)
	check(not is_blocking.call(), "the corpse does not block")
	brain.reset()
	await ticks(2)
	check(is_blocking.call(), "it blocks again")


func test_it_walks_level_over_cracks_that_its_body_bridges():
	var brains := []
	for crack in [0.03, 0.12, 0.3]:
		for has_joists in [false, true]:
			var top := brains.size() * 4.0
			for board in 10:
				add_slab(board * 0.7, board * 0.7 + 0.7 - crack, top)
			if has_joists:
				add_slab(0.2, 6.5, top + 0.25)
			brains.append(add_guard(0.7 - crack / 2, top))
	await ticks(2)
	var boxes: Array = brains.map(func(brain): return Rect2(feet(brain), Vector2.ZERO))
	for _tick in 360:
		await ticks(1)
		for index in brains.size():
			boxes[index] = boxes[index].expand(feet(brains[index]))
	for box in boxes:
		check(box.end.x > 6 and box.size.y < 0.01, "the beat is %s" % box)


func test_it_dies_when_it_has_fallen_its_kill_depth():
	var slab := add_slab()
	var brain := add_guard(0, 0, {"kill_depth": 8})
	var dropped := add_guard(200, -30, {"kill_depth": 8})
	add_slab(190, 210)
	await ticks(5)
	slab.free()
	await seconds(4)
	check_eq(brain.get_state(), EnemyBrain2D.DEAD, "the state")
	check_between(feet(brain).y, 8, 8.6, "the depth")
	check_eq(dropped.get_state(), EnemyBrain2D.PATROL, "the state of one dropped onto a floor")


func test_the_older_tile_map_gives_its_tile_size():
	add_old_map(["#".repeat(20)], 1.5)
	var brain := add_guard(3, 0, {"tile_size": 0.0})
	await seconds(0.5)
	var from := feet(brain).x
	await seconds(1)
	check_near(feet(brain).x - from, 1.5 * 1.5, 0.05, "a second's walk, in tiles of 32 pixels")


func test_a_one_way_tile_of_the_older_tile_map_is_no_wall():
	add_old_map(["    -     ", "##########"])
	check_beat(await pace(add_guard(1, 1), 14), 0, 10)
