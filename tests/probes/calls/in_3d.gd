extends "res://tests/harness/duel.gd"
## Calls that only 3D enemies have: stats, casts, and targets that are walls or other enemies.


class FromSheet:
	extends Resource
	var id = "foe"
	var hp_base = "500"
	var move_speed = 2


func test_an_id_that_differs_only_in_case_or_spaces_is_one_warning():
	expect_warning('It has "cave_ogre"', 3)
	use_table({"cave_ogre": {"attacks": [{"id": "club"}]}})
	add_floor()
	var ids := ["Cave_Ogre", "Cave_Ogre", "cave_ogre ", "Cave Ogre", "cave_ogre", "cave_troll", ""]
	var brains := ids.map(add_enemy)
	await ticks(2)
	brains[0].start_attack()
	check_eq(brains[0].get_attack_id(), "basic")


func test_a_stat_of_the_wrong_type_and_stats_with_no_field_are_one_warning_each():
	expect_warning("The stat hp_base")
	expect_warning("has none of the fields")
	duel()
	for data in [FromSheet.new(), FromSheet.new(), Gradient.new(), Gradient.new()]:
		var other := add_enemy("foe", Vector3(9, 0, 0))
		other.enemy_data = data
		await ticks(2)
		check_eq(other.get_max_health(), 100)


func test_a_technique_handler_that_awaits_warns_once_and_nothing_is_released():
	expect_warning("technique_handler awaits")
	duel(4, {"attacks": [{"kind": "projectile", "tech": "barta", "max_range": 8}]})
	brain.get_director().technique_handler = func(_cast):
		await get_tree().physics_frame
		return true
	await until_signal(events, "attack_finished", 2)
	check_eq([events.count("shot_released"), target.hits], [0, []])


func test_a_wall_that_is_a_target_no_longer_is_a_wall_again():
	duel(-12, {}, {"detection_range": 40})
	var wall := add_wall(Vector3(0, 2, -3), Vector3(100, 4, 1))
	wall.add_to_group("player")
	await until_signal(events, "hit_landed")
	wall.remove_from_group("player")
	body.position = Vector3.ZERO
	await seconds(10)
	check_eq([brain.get_target(), target.hits], [target, []])
	check(body.position.z > -2.5, "it is on its own side")


func test_armies_of_bodies_with_no_script_fight_to_the_end():
	add_floor()
	var sides := [[], []]
	for index in 24:
		var side := index % 2
		var at := Vector3((index >> 1) * 1.5, 0, side * 4)
		var soldier := add_enemy("", at, {"hp_base": 20 + 200 * side})
		soldier.seed = index + 1
		soldier.target_group = "side%d" % (1 - side)
		soldier.get_parent().add_to_group("side%d" % side)
		soldier.death_finished.connect(soldier.get_parent().queue_free)
		sides[side].append(soldier)
	await until(func(): return get_tree().get_node_count_in_group("side0") == 0, 60)
	await until(func(): return sides[1].all(func(it): return it.get_target() == null))
	check(sides[1].any(func(it): return it.get_health() < 220), "the losers hit back")
