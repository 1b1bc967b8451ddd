extends "res://tests/harness/probe.gd"
## The survivors' field, as its autopilot plays it and as a player takes it over.

var scene: Node


func before_each():
	scene = add(load("res://survivors/survivors.tscn").instantiate())


func test_the_count_passes_20000_while_the_hero_fights():
	var falls := record(scene.hero, ["fell"])
	var shots := record(scene.hordes[1])
	await until(func(): return scene.get_node("%Count").text.to_int() > 20000, 60, "the counter")
	check(scene.kills > 1000 and scene.hero.hits_taken > 0, "both sides have hit")
	check(shots.count("hit_dodged") > 0, "a shot was dodged")
	check_eq(falls.events, [])


func test_a_key_takes_the_hero_over():
	var key := InputEventAction.new()
	key.action = "move_left"
	key.pressed = true
	Input.parse_input_event(key)
	await seconds(1)
	Input.action_release("move_left")
	check_near(scene.hero.position, Vector2(-75, 0), 5, "his place")
