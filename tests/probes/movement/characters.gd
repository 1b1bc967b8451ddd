extends "support/lanes.gd"
## Enemies and solid players, all on layer 1. The player stands at the origin, on a mesh.

const ENTRIES := {
	"charge": {"attacks": [{"kind": "charge", "max_range": 9, "stop_on_hit": false}]},
	"leap": {"attacks": [{"kind": "leap", "max_range": 9}]},
	"lunge": {"attacks": [{"kind": "lunge", "max_range": 9}]},
	"warper": {"fsm": {"warps": true, "standoff_range": 5}},
}
const CRATE := ["box", 0.8, 1.0]


func before_each():
	use_table(ENTRIES)


func add_duel(shape: Array, from: Vector3, id := "") -> Lane:
	var lane := add_lane(shape, from, Vector3.ZERO, id)
	lane.block(Vector3(-20, -0.1, -20), Vector3(20, 0, 20), true)
	return lane


func check_no_player_has_moved():
	for lane in lanes:
		check_near(lane.player.position, Vector3.ZERO, 0.03, "the player of %s" % lane.about)


func test_no_attack_moves_a_player_who_has_a_thin_wall_behind():
	for shape in BODIES:
		for id in ["charge", "leap", "lunge"]:
			var lane := add_duel(shape, Vector3(0.7, 0, -5), id)
			lane.block(Vector3(-9, 0, 0.45), Vector3(9, 5, 0.5), true)
	await check_all_hit_within(6)
	await seconds(5)
	check_no_player_has_moved()


func test_a_lunge_stops_at_a_player_only_if_they_collide():
	var lunges := [add_duel(BODIES[1], Vector3(0, 0, -4), "lunge")]
	lunges.append(add_duel(BODIES[1], Vector3(0, 0, -4), "lunge"))
	lunges[1].player.collision_layer = 2
	lunges[1].body.collision_layer = 4
	await lunges[0].brain.attack_finished
	check_near(lunges[0].feet().z, -0.91, 0.02, "where the first ends")
	check(lunges[1].feet().z > -0.2, "the second goes on, to %s" % lunges[1].feet())
	check(lunges.all(func(lane): return lane.player.hits == 1), "both hit")


func test_a_charge_goes_through_a_dodging_player_and_is_solid_afterwards():
	var lane := add_duel(CRATE, Vector3(0, 0, -4), "charge")
	lane.player.invincible = true
	await lane.brain.attack_finished
	check(lane.feet().z > 1.3, "it has gone through, to %s" % lane.feet())
	check_no_player_has_moved()
	lane.brain.autonomous = false
	lane.player.walk = Vector3(0, 0, 5)
	await seconds(2)
	check_near(lane.feet().z - lane.player.position.z, 1.2, 0.05, "the distance between them")


func test_a_charge_does_not_move_a_bystander_on_another_layer():
	var lane := add_duel(CRATE, Vector3(0, 0, -6), "charge")
	var bystander := lane.add_player(Vector3(0.3, 0, -3))
	bystander.collision_layer = 4
	await check_all_hit_within(5)
	check_near(bystander.position, Vector3(0.3, 0, -3), 0.03, "the bystander")


func test_an_enemy_that_drops_on_a_player_does_not_press_them_through_the_floor():
	for shape in BODIES:
		add_duel(shape, Vector3(0, 6, 0.05))
	await seconds(3)
	check_no_player_has_moved()
	for lane in lanes:
		check(lane.feet().length() > 0.5, "%s has made room" % lane.about)


func test_a_player_on_its_back_is_neither_carried_nor_thrown():
	for id in ["", "warper", "charge"]:
		add_duel(CRATE, Vector3(0.1, 0, 0), id).player.position.y = 1.1
	await seconds(6)
	check_no_player_has_moved()


func test_a_walking_enemy_still_blocks_a_player_who_runs_at_it():
	var lane := add_duel(["capsule", 0.5, 2.0], Vector3(0, 0, 6))
	lane.brain.can_attack = false
	lane.player.walk = Vector3(0, 0, 6)
	var nearest := INF
	for _tick in 120:
		await ticks(1)
		nearest = minf(nearest, lane.player.position.distance_to(lane.feet()))
	check_between(nearest, 0.87, 1.0, "the least distance between them")


func test_an_exception_that_the_game_has_made_outlasts_a_charge():
	var lane := add_duel(CRATE, Vector3(0, 0, -4), "charge")
	lane.player.add_collision_exception_with(lane.body)
	await lane.brain.attack_finished
	await ticks(2)
	check_eq(lane.player.get_collision_exceptions().size(), 1, "the exceptions")


func test_one_that_is_freed_inside_a_player_leaves_no_exception():
	var lane := add_duel(CRATE, Vector3(0, 0, -4), "charge")
	await until(func(): return lane.player.get_collision_exceptions().size() == 1)
	lane.body.free()
	await ticks(2)
	check_eq(lane.player.get_collision_exceptions().size(), 0, "the exceptions")


func test_a_corpse_blocks_until_its_clip_ends_and_again_after_a_reset():
	var lane := add_duel(CRATE, Vector3(0, 0, 3))
	lane.body.add_child(Build.rig(CLIPS))
	var is_blocking := func():
		return lane.player.test_move(
			lane.player.global_transform.translated(Vector3.UP * 0.05), Vector3(0, 0, 6)
		)
	await ticks(2)
	lane.brain.kill()
	await ticks(2)
	check(is_blocking.call(), "it blocks while it dies")
	await lane.brain.death_finished
	await ticks(2)
	check(not is_blocking.call(), "the corpse does not block")
	check_eq(lane.body.collision_layer, 1, "the body's own property")
	lane.brain.reset()
	await ticks(2)
	check(is_blocking.call(), "it blocks again")
