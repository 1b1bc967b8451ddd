extends "res://tests/harness/probe_2d.gd"
## Flyers, jumpers, aimed shots, spacing and lines of sight, on tiles.

const HEARS := {"hearing": {"width": 60, "height": 20}}
## A pit, a block, a ledge and a one-way platform. The ground is at y = 5.
const COURSE := [
	"",
	"                 ---  ",
	"",
	"              ########",
	"         #    ########",
	"####  ################",
]


func test_a_jumper_crosses_a_pit_a_block_and_a_ledge_to_a_platform():
	var ground: TileMapLayer = add(Build2D.map(COURSE))
	var player := add_player(18.5, 1)
	var guard := add_guard(1, 5, {"overrides": HEARS.merged({"jump_height": 2})})
	var walker := add_guard(1, 5, {"overrides": HEARS})
	check(await _stays_out_of(ground, guard, player), "it lands a hit")
	check_near(feet(guard).y, 1.0, 0.05, "its height")
	check_between(feet(walker).x, 3.4, 4.0, "where one that cannot jump stands")


func test_a_flyer_gets_over_a_wall_and_falls_when_it_dies():
	var ground: TileMapLayer = add(
		Build2D.map(["", "", "     #", "     #", "     #", "#".repeat(12)])
	)
	var player := add_player(10, 5)
	var guard := add_guard(1, 4, {"overrides": HEARS.merged({"flies": true, "hover_height": 1})})
	check(await _stays_out_of(ground, guard, player), "it lands a hit")
	await until(func(): return feet(guard).y < 4.3, 3.0, "its climb")
	guard.kill()
	await seconds(1)
	check_near(feet(guard).y, 5.0, 0.01, "its corpse")


func test_a_flyer_sleeps_in_the_air():
	add_camera(100)
	var guard := add_guard(0, -3, {"overrides": {"flies": true}})
	await until(guard.is_asleep, 1.0, "sleep")
	check_near(feet(guard).y, -3.0, 0.01, "its height")


func test_an_aimed_shot_reaches_a_player_on_a_ledge():
	add_slab()
	for aim in ["facing", "target"]:
		var player := add_player(4, -3)
		var shot := {"kind": "projectile", "aim": aim}
		var guard := add_guard(
			0, 0, {"logic": "sentry", "overrides": HEARS.merged({"attacks": [shot]})}
		)
		await seconds(3)
		check_eq(player.hits.is_empty(), aim == "facing", "missed by `%s`" % aim)
		player.free()
		guard.get_parent().free()


func test_guards_that_keep_apart_queue_before_the_player():
	add(Build2D.map(["#".repeat(16)]))
	var player := add_player(12)
	var guards := range(4).map(
		func(_index): return add_guard(6, 0, {"overrides": HEARS.merged({"spacing": 0.5})})
	)
	await seconds(5)
	var places := guards.map(func(guard): return feet(guard).x)
	places.sort()
	for index in 3:
		check_near(places[index + 1] - places[index], 1.0, 0.06, "from centre to centre")
	check(not player.hits.is_empty(), "the first attacks")


func test_a_wall_hides_the_player_only_from_one_that_needs_a_line():
	var ground: TileMapLayer = add(Build2D.map(["   #", "   #", "#######"]))
	add_player(5, 2)
	var usual := add_guard(1, 2, {"logic": "sentry"})
	var blocked := add_guard(1, 2, {"logic": "sentry", "overrides": {"needs_line": true}})
	await seconds(1)
	check(usual.get_target() != null and blocked.get_target() == null, "only the usual one sees")
	for y in 2:
		ground.set_cell(Vector2i(3, y), 0, Build2D.LEGEND["-"])
	await until(func(): return blocked.get_target() != null, 0.2, "sight past one-way tiles")


func test_a_guard_falls_when_its_tile_is_erased():
	var ground: TileMapLayer = add(Build2D.map(["#####"]))
	var guard := add_guard(2.5, 0, {"logic": "sentry"})
	await seconds(1)
	ground.erase_cell(Vector2i(2, 0))
	check(await until(func(): return feet(guard).y > 0.01, 0.3, "its fall"), "it falls")


func test_they_go_on_alike_from_a_save_of_any_moment():
	var director := EnemyDirector.new()
	director.manual_step = true
	add(director)
	add(Build2D.map(COURSE))
	var player := add_player(18.5, 1)
	var jumper := HEARS.merged({"jump_height": 2, "spacing": 0.3})
	var shot := {"kind": "projectile", "aim": "lead"}
	var flyer := HEARS.merged({"flies": true, "needs_line": true, "attacks": [shot]})
	var guards := [jumper, jumper, flyer].map(func(own): return add_guard(1, 5, {"overrides": own}))
	await ticks(3)
	var run := func() -> Array:
		for _tick in 13:
			director.step(1.0 / 60)
		return guards.map(feet) + [director.get_state_hash()]
	for save in 60:
		var saved := director.save_state()
		var first: Array = run.call()
		director.load_state(saved)
		if not check_eq(run.call(), first, "after save %d" % save):
			break
	check_near(feet(guards[0]).y, 1.0, 0.05, "the first jumper's height")
	check(not player.hits.is_empty(), "the player is hit")


## Waits for a hit on `player`. False if none comes, or the guard is ever inside a solid tile.
func _stays_out_of(ground: TileMapLayer, guard: EnemyBrain2D, player: Node) -> bool:
	for _tick in 20 * Engine.physics_ticks_per_second:
		await ticks(1)
		for corner in [
			Vector2(-0.2, -0.1), Vector2(0.2, -0.1), Vector2(-0.2, -1.1), Vector2(0.2, -1.1)
		]:
			var tile := ground.get_cell_atlas_coords(Vector2i((feet(guard) + corner).floor()))
			if tile == Build2D.LEGEND["#"]:
				return check(false, "it is in a tile at %s" % feet(guard))
		if player.hits:
			return true
	return check(false, "it is stuck at %s" % feet(guard))
