extends "res://tests/harness/probe_2d.gd"
## The demo's platformer level.

var level: Node2D


func before_each():
	level = add(load("res://platformer/platformer.tscn").instantiate())


func test_the_autopilot_fights_its_way_to_the_flag():
	var dodges := []
	level.get_node("Markers/EnemyTileSpawner2D").guard_spawned.connect(
		func(brain): brain.hit_dodged.connect(func(_target, hit): dodges.append(hit.kind))
	)
	var falls := record(level.hero, ["fell"])
	await until_signal(record(level, ["finished"]), "finished", 1, 90)
	check_between(level.defeated, 5, 8, "guards defeated")
	check(level.coins > 0, "it took coins")
	check("melee" in dodges and "projectile" in dodges, "it dodged both kinds: %s" % [dodges])
	check_eq(falls.count("fell"), 0, "falls")


func test_a_key_takes_over_from_the_autopilot():
	await seconds(0.5)
	var start: Vector2 = level.hero.position
	Input.action_press("move_left")
	Input.action_press("move_up")
	await seconds(0.3)
	Input.action_release("move_left")
	Input.action_release("move_up")
	var moved: Vector2 = level.hero.position - start
	check(moved.x < -TILE and moved.y < -TILE, "the hero runs left and jumps: %s" % moved)
