extends "support/fight.gd"
## Enemies that fight each other, and whom a hit turns them on.


func before_each():
	use_table({"shield": {"guard": {"angle_deg": 180}}, "foe": {}})
	add_floor()


func test_an_ally_is_two_properties():
	target = add_player(Vector3(1.2, 0, 0))
	var foe := _add(Vector3(0, 0, 5))
	foe.enemy_data.detection_range = 0
	var ally := _add(Vector3.ZERO, "player", ["enemies"])
	var heard := record(ally)
	await until_signal(heard, "hit_landed")
	check_eq([heard.args("hit_landed")[0], foe.get_health()], [foe.get_parent(), 90])
	check_eq(target.hits, [], "the hits on the player")


func test_enemies_go_for_an_ally_whenever_it_comes():
	var foe := _add(Vector3(0, 0, 5))
	await ticks(5)
	var ally := _add(Vector3.ZERO, "player")
	await until(func(): return ally.get_health() < 100)
	check_eq(foe.get_target(), ally.get_parent())


func test_an_ally_alone_spares_the_player_even_when_that_hits_it():
	target = add_player(Vector3(0, 0, 1.5))
	var ally := _add(Vector3.ZERO, "player", ["enemies"])
	ally.take_hit(1, Vector3.ZERO, {"source": target})
	await seconds(4)
	check_eq(ally.get_target(), null)
	check_eq(target.hits, [])
	ally.faction = ""
	await until(func(): return not target.hits.is_empty(), 5, "a hit once it has changed sides")


func test_enemies_with_no_faction_leave_each_other_alone():
	var pair := [_add(Vector3.ZERO), _add(Vector3(0, 0, 1.5))]
	pair[0].take_hit(1, Vector3.ZERO, {"source": pair[1]})
	await seconds(4)
	check_eq(pair.map(func(it): return it.get_health()), [99, 100])


func test_a_group_called_enemies_is_fought_as_before():
	var hunter := _add(Vector3.ZERO)
	hunter.target_group = "enemies"
	var bystander := _add(Vector3(0, 0, -1.5))
	var prey := _add(Vector3(0, 0, 4))
	prey.get_parent().add_to_group("enemies")
	await until(func(): return prey.get_health() < 100)
	check_eq(bystander.get_health(), 100)


func test_hostile_to_goes_one_way_until_a_hit_lands():
	var red := _add(Vector3.ZERO, "red")
	var blue := _add(Vector3(0, 0, 4), "blue")
	await seconds(1)
	red.hostile_to = ["blue"]
	await ticks(3)
	check_eq(red.get_target(), blue.get_parent())
	check_eq(blue.get_target(), null)
	await until(func(): return blue.get_health() < 100)
	await seconds(1)
	check_eq(blue.get_target(), red.get_parent())


func test_a_source_draws_it_from_a_nearer_target():
	target = add_player(Vector3(0, 0, 3))
	var archer := add_player(Vector3(0, 0, -9))
	var foe := _add(Vector3.ZERO)
	await ticks(3)
	foe.take_hit(1)
	check_eq(foe.get_target(), target)
	foe.take_hit(1, Vector3.ZERO, {"source": archer})
	await seconds(1)
	check_eq(foe.get_target(), archer)


func test_another_enemys_guard_blocks():
	var shield := _add(Vector3(0, 0, 1.5), "player", [], "shield")
	shield.can_attack = false
	brain = _add(Vector3.ZERO)
	events = record(brain)
	var heard := record(shield)
	await until_signal(heard, "guarded")
	check_eq([resolutions(), shield.get_health()], [["hit_blocked"], 100])
	check_eq(heard.args("guarded")[0].source, brain.get_parent())


func test_the_hit_handler_may_change_a_hit_on_an_enemy():
	var ally := _add(Vector3(0, 0, 1.5), "player")
	_add(Vector3.ZERO).get_director().hit_handler = func(_brain, _target, hit): hit.damage = 33
	ally.can_attack = false
	await until(func(): return ally.get_health() < 100)
	check_eq(ally.get_health(), 67)


func test_one_who_is_a_foe_three_times_over_is_hit_once():
	var ally := _add(Vector3(0, 0, 1.5), "player")
	ally.can_attack = false
	ally.get_parent().add_to_group("player")
	brain = _add(Vector3.ZERO)
	brain.target = ally.get_parent()
	events = record(brain)
	await until_signal(events, "attack_finished")
	check_eq([resolutions(), ally.get_health()], [["hit_landed"], 90])


func test_a_target_that_was_named_before_its_first_step_is_chased():
	brain = _add(Vector3.ZERO)
	var other := _add(Vector3(0, 0, 30))
	brain.alert(other.get_parent())
	await until(func(): return other.get_health() < 100, 30)


func test_a_body_stays_a_target_while_its_brain_comes_and_goes():
	brain = _add(Vector3.ZERO)
	events = record(brain)
	var host := add(Build.character(Vector3(0, 0, 1.5)))
	host.add_to_group("player")
	await until_signal(events, "hit_landed")
	var guest := EnemyBrain.new()
	guest.enemy_data = Build.stats({})
	guest.autonomous = false
	host.add_child(guest)
	await until(func(): return guest.get_health() < 100)
	guest.kill()
	await until(func(): return brain.get_target() == null)
	guest.free()
	await until_signal(events, "hit_landed", events.count("hit_landed") + 1)
	check_eq(brain.get_target(), host)


func test_a_bodys_own_is_alive_and_radius_count():
	var ally := _add(Vector3(0, 0, 4), "player")
	ally.autonomous = false
	var source := "extends CharacterBody3D\nvar is_alive := false\nvar collision_radius := 2.5"
	ally.get_parent().set_script(script_of(source))
	brain = _add(Vector3.ZERO)
	await seconds(0.5)
	check_eq(brain.get_target(), null)
	brain.autonomous = false
	ally.get_parent().is_alive = true
	await ticks(2)
	await attack()
	check_eq(ally.get_health(), 90)


func test_a_faction_beyond_the_limit_gets_one_warning():
	expect_warning('The faction "31" is ignored')
	_add(Vector3.ZERO, "", range(32).map(str)).refresh()
	await ticks(3)
	check_eq(log_watcher.count("is ignored"), 1)


func _add(at: Vector3, faction := "", hostile_to := [], id := "foe") -> EnemyBrain:
	var made := Build.enemy(at, {"id": id}, CLIPS)
	made.faction = faction
	made.hostile_to = hostile_to
	add(centred(made.get_parent()))
	return made
