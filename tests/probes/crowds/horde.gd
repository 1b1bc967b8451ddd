extends "res://tests/harness/probe.gd"
## The demo's horde.


func test_it_fills_fights_brings_back_the_fallen_and_shrinks():
	EnemyAttackRegistry.load_table("res://data/enemy_attacks.json")
	var horde: Node = load("res://horde/horde.tscn").instantiate()
	horde.count = 60
	add(horde)
	await ticks(5)
	check_eq(horde.brains.size(), 60, "the enemies")
	check("60 enemies" in horde.figures(), "the count is shown")
	await until(func(): return horde.knight.hits_taken > 0, 30, "a hit on the knight")
	var fallen: EnemyBrain = horde.brains[0]
	fallen.kill()
	await until(func(): return fallen.get_health() == fallen.get_max_health(), 5, "its return")
	horde.count = 10
	await ticks(3)
	check_eq(get_tree().get_nodes_in_group("horde").size(), 10, "the enemies left")
