extends "res://tests/harness/duel.gd"
## Each member that a target may offer.


## Lets the enemy strike once at a plain Node3D that has these members and an array, `calls`.
func strike(members: String, attack := {}, distance := 1.5):
	duel(distance, {"attacks": [attack.merged({"max_range": 9})], "fsm": {"stationary": true}})
	target.free()
	var script := GDScript.new()
	script.source_code = "extends Node3D\nvar calls := []\n" + members
	script.reload()
	var node: Node3D = script.new()
	node.position.z = distance
	node.add_to_group("player")
	add(node)
	await seconds(2)
	return node.calls


func resolutions() -> Array:
	return events.names().filter(func(name): return name.begins_with("hit_"))


func test_a_target_with_no_members_is_hit_and_warned_of_only_if_nobody_listens():
	await strike("")
	check_eq([resolutions(), log_watcher.count("take_damage")], [["hit_landed"], 0])
	for connection in brain.hit_landed.get_connections():
		brain.hit_landed.disconnect(connection.callable)
	expect_warning("has no take_damage")
	await until_signal(events, "attack_finished", 3)


func test_take_damage_with_one_argument():
	check_eq(await strike("func take_damage(amount: float): calls.append(amount)"), [10.0])


func test_take_damage_with_two_arguments():
	var calls = await strike("func take_damage(amount, push: Vector3): calls = [amount, push]")
	check_eq(calls, [10, Vector3(0, 0, 5)])


func test_take_damage_keeps_the_default_of_an_argument_that_does_not_fit():
	var members := "func take_damage(amount: int, by: Node = null): calls = [amount, by]"
	check_eq(await strike(members), [10, null])


func test_take_damage_that_needs_what_we_lack_gets_one_warning():
	expect_warning("hit_handler")
	check_eq(await strike("func take_damage(amount: int, by: Node): calls = [amount, by]"), [])
	await until_signal(events, "attack_finished", 2)


func test_is_dodge_iframed():
	await strike("func is_dodge_iframed(): return true")
	check_eq(resolutions(), ["hit_dodged"])


func test_can_take_hit():
	await strike("func is_invincible(): return false\nfunc can_take_hit(): return false")
	check_eq(resolutions(), ["hit_dodged"])


func test_collision_radius_widens_the_target():
	await strike("var collision_radius := 2.0", {}, 3.9)
	check_eq(resolutions(), ["hit_landed"])


func test_with_no_collision_radius_it_is_half_a_metre():
	await strike("", {}, 2.6)
	check_eq([events.count("attack_finished"), resolutions()], [1, []])


func test_is_alive_as_a_method():
	await strike("func is_alive(): return false")
	check_eq(events.events, [], "the signals")


func test_a_status_follows_the_damage():
	var members := """func take_damage(amount): calls.append(amount)
func apply_status_effect(status: String, duration: float): calls.append([status, duration])"""
	var calls = await strike(members, {"status": {"name": "burn", "chance": 1, "duration": 3}})
	check_eq(calls, [10, ["burn", 3.0]])
	check_eq(events.args("hit_landed")[1].status, "burn", "the hit's status")


func test_take_technique_hit_replaces_damage_and_status_but_not_the_knockdown():
	var members := """func take_damage(amount, push, down): calls.append([amount, push, down])
func apply_status_effect(status, _duration): calls.append(status)
func take_technique_hit(amount: int, id: String): calls.append([amount, id])"""
	var attack := {"tech": "barta", "knockdown": true, "status": {"name": "burn", "chance": 1}}
	check_eq(await strike(members, attack), [[10, "barta"], [0, Vector3(0, 0, 5), true]])
