extends "support/both.gd"
## Signals and handlers behave alike in 3D and in 2D.


func test_a_swing_has_one_order():
	add_hero()
	var heard := record(add_fighter())
	await until_signal(heard, "attack_finished")
	var window := ["window_opened", "hit_landed", "window_closed"]
	var start := ["state_changed", "attack_started", "strike_started"]
	check_eq(heard.names([]).slice(-8), start + window + ["attack_finished", "state_changed"])


func test_what_a_handler_does_to_anyone_is_told_after_it():
	use_table({"it": {"attacks": [{"kind": "projectile", "max_range": 8}]}})
	add_hero(4)
	var brains := [add_fighter(), add_fighter(-40)]
	brains[0].set("logic", "sentry")
	var told := []
	var parry := func(_target, _hit):
		told.append("begins")
		brains.map(func(brain): brain.kill())
		told.append("ends")
	brains[0].hit_landed.connect(parry)
	for index in 2:
		brains[index].died.connect(func(): told.append(index))
	await until(func(): return not told.is_empty())
	check_eq(told, ["begins", "ends", 0, 1])


func test_one_that_a_handler_kills_and_frees_still_tells_of_its_death():
	var brain := add_fighter()
	var other := add_fighter(-40)
	var deaths := []
	other.died.connect(func(): deaths.append(true))
	var remove := func(_id):
		other.kill()
		other.get_parent().free()
	brain.attack_started.connect(remove)
	brain.start_attack()
	check_eq(deaths, [true])


func test_a_loop_of_handlers_warns_and_does_not_hang():
	expect_warning("keep setting each other off")
	var brain := add_fighter()
	var cancel := func(_id): brain.cancel_attack()
	brain.attack_started.connect(cancel)
	brain.attack_cancelled.connect(func(_id): brain.start_attack())
	check(brain.start_attack())
	await ticks(2)
	brain.attack_started.disconnect(cancel)
	await until_signal(record(brain), "attack_finished")


func test_a_hit_handler_that_awaits_warns_once_and_the_hit_is_dealt_once():
	expect_warning("hit_handler awaits")
	var hero := add_hero()
	var brain := add_fighter()
	var heard := record(brain)
	for deals_it in [true, false]:
		hero.health = 100
		brain.get_director().hit_handler = func(_brain, target, hit):
			if deals_it:
				target.take_damage(hit.damage)
			await get_tree().physics_frame
			await get_tree().physics_frame
			return deals_it
		await until_signal(heard, "attack_finished", heard.count("attack_finished") + 1)
		check_eq(hero.health, 90, "the health, if the handler deals it: %s" % deals_it)


func test_a_knockdown_that_take_damage_cannot_take_is_one_warning():
	expect_warning("cannot be told so")
	use_table({"it": {"attacks": [{"knockdown": true}]}})
	var hero := add_hero()
	add_fighter().set("overrides", {"attacks": [{"knockdown": true}]})
	await until(func(): return hero.health == 80, 20)


func test_a_player_in_another_world_is_left_alone():
	var doll := add_hero()
	var preview := SubViewport.new()
	preview.own_world_3d = true
	doll.reparent(add(preview))
	var brain := add_fighter()
	brain.set("overrides", {"stationary": true})
	brain.target = doll
	brain.start_attack()
	await seconds(4)
	check_eq(doll.health, 100)
	doll.reparent(self)
	await until(func(): return doll.health < 100)
