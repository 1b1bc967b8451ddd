extends "support/duel.gd"
## The players that games have, and what becomes of them.

const NOTE := "var got := []\nfunc take_damage(%s):\n\tgot.append(%s)"


func test_a_target_freed_in_mid_attack():
	await _check_turns_away("strike_started", func(player): player.free())


func test_a_target_freed_inside_hit_landed():
	await _check_turns_away("hit_landed", func(player): player.free())


func test_a_target_taken_out_of_the_tree():
	var removed := []
	var remove := func(player):
		remove_child(player)
		removed.append(player)
	await _check_turns_away("strike_started", remove)
	removed.map(func(player): player.free())


func test_a_target_only_marked_dead():
	await _check_turns_away("strike_started", func(player): player.is_alive = false)


func test_a_target_freed_inside_the_hit_handler():
	var player := add_target(NEAR)
	var second := add_target(-2 * NEAR)
	var brain := add_fighter()
	brain.target = player
	var director := brain.get_director()
	director.hit_handler = func(_brain, target, _hit):
		director.hit_handler = Callable()
		target.free()
	var heard := record(brain)
	await until(func(): return second.hits.size() == 1)
	check_eq(heard.args("hit_landed")[0], null)
	check_eq(brain.target, null)


func test_take_damage_gets_the_leading_arguments_that_fit():
	var knockback := Vector3(0, 0, 5)
	var cases := [
		["amount", "amount", 10],
		["amount: float", "amount", 10.0],
		["amount, push", "push", knockback],
		["amount: int, attacker: Node = null", "[amount, attacker]", [10, null]],
		["amount, attacker = null", "[amount, attacker]", [10, null]],
		['amount: int, push: Vector3, kind := "cut"', "[push, kind]", [knockback, "cut"]],
		["...all", "all", [10, knockback, false]],
	]
	for case in cases:
		var player := add_scripted_target(NEAR, NOTE % case.slice(0, 2))
		var brain := add_fighter()
		await until_signal(record(brain), "hit_landed")
		check_eq(player.got, [case[2]], case[0])
		player.free()
		body_of(brain).free()


func test_take_damage_that_needs_an_attacker_is_one_warning_that_says_how():
	expect_warning("Set EnemyDirector.hit_handler", 2)
	var players := [
		add_scripted_target(NEAR, NOTE % ["amount, attacker: Node", "attacker.name"]),
		add_scripted_target(NEAR, NOTE % ["amount, damage_source", "damage_source.name"]),
	]
	var brain := add_fighter()
	var heard := record(brain)
	await until_signal(heard, "hit_landed", 4)
	brain.get_director().hit_handler = func(from, target, hit):
		target.take_damage(hit.damage, from)
		return true
	await until_signal(heard, "hit_landed", 6)
	check_eq(
		players.map(func(player): return player.got),
		[["EnemyBrain"], ["EnemyBrain"]].map(func(names): return [StringName(names[0])])
	)


func test_a_health_component_is_one_warning_that_says_how():
	expect_warning("set EnemyDirector.hit_handler")
	var health := Node.new()
	health.name = "Health"
	add_scripted_target(NEAR, "").add_child(health)
	await until_signal(record(add_fighter()), "hit_landed", 2)


func test_a_solid_player_on_layer_1_is_no_wall_to_any_kind():
	for kind in KINDS:
		var player := add_target(Vector3(0, 0, 5))
		var brain := add_fighter(kind)
		await until(func(): return player.hits.size() == 1, 10, kind)
		check_near(body_of(brain).position.y, 0, 0.01, "%s's height" % kind)
		player.free()
		body_of(brain).free()


func test_a_handler_that_cannot_be_called_is_one_warning_and_the_hit_arrives():
	expect_warning("hit_handler could not be called")
	expect_warning("technique_handler could not be called")
	var player := add_target(NEAR)
	var brain := add_fighter("caster")
	var director := brain.get_director()
	director.technique_handler = func(): return true
	var handlers := [
		func(_hit): return true,
		func(_a, _b, _c, _d): return true,
		func(_brain: Sprite2D, _target, _hit): return true,
		use_attack,
		Callable(self, "no_such_method"),
	]
	for handler in handlers:
		director.hit_handler = handler
		player.hits.clear()
		await until(func(): return player.hits.size() == 1, 5, str(handler))


func test_a_handler_may_have_defaults_and_bound_arguments():
	var player := add_target(NEAR)
	var brain := add_fighter()
	var heard := record(brain)
	var handlers := [
		func(_brain, _target, _hit, answer := true): return answer,
		(func(_brain, _target, _hit, answer): return answer).bind(true),
		(func(): return true).unbind(3),
	]
	for handler in handlers:
		brain.get_director().hit_handler = handler
		await until_signal(heard, "hit_landed", heard.count("hit_landed") + 1)
	check_eq(player.hits, [])


func test_enemies_of_one_group_fight_each_other_and_never_themselves():
	var brains := [add_fighter(), add_fighter("melee_arc", NEAR, {"hp_base": 25})]
	var heard := brains.map(record)
	for brain in brains:
		brain.can_stagger = false
		brain.target_group = "brawlers"
	await ticks(2)
	brains[0].alert(body_of(brains[1]))
	await ticks(2)
	for brain in brains:
		body_of(brain).add_to_group("brawlers")
	await until_signal(heard[1], "died")
	check(brains[0].get_health() < 100, "both have hit")
	for side in 2:
		var others := heard[side].all("hit_landed").map(func(event): return event.args[0]) as Array
		check(others.all(func(body): return body == body_of(brains[1 - side])), "whom it hit")
	await until(func(): return brains[0].get_state() == EnemyBrain.IDLE, 3, "the winner to rest")


func test_a_large_enemy_is_reached_at_its_own_radius():
	var giant := add_fighter("melee_arc", Vector3(0, 0, 8), {"collision_radius": 3.0})
	add_fighter().target = body_of(giant)
	giant.autonomous = false
	await until(func(): return giant.get_health() == 90)


func _check_turns_away(signal_name: String, removal: Callable) -> void:
	for kind in KINDS:
		var first := add_target(NEAR)
		var second := add_target(-3 * NEAR)
		var brain := add_fighter(kind)
		var heard := record(brain)
		brain.connect(signal_name, func(..._all): removal.call(first), CONNECT_ONE_SHOT)
		await until(func(): return second.hits.size() == 1, 15, "%s to hit the second" % kind)
		check_eq(brain.get_target(), second)
		check(heard.count("attack_finished") > 0, "the first attack has ended")
		check(not is_instance_valid(first) or first.hits.is_empty(), "the first is not hit")
		second.free()
		body_of(brain).free()
