extends "support/duel.gd"
## Viewports with worlds of their own, and directors and scenes that come and go.


func test_a_viewport_with_its_own_world_has_its_own_fight():
	var outsider := add_target(NEAR)
	var viewport := _add_viewport(true)
	var brain := _populate(viewport)
	var other := add_fighter("melee_arc", Vector3(40, 0, 0))
	await _check_hits(viewport.get_node("Player"))
	check_eq(outsider.hits, [])
	check(brain.get_director() != other.get_director(), "each world has its director")


func test_a_viewport_that_gets_its_world_after_its_nodes_have_entered():
	for has_director in [false, true]:
		var viewport := _add_viewport(false)
		var brain := _populate(viewport)
		var director: EnemyDirector = EnemyDirector.new() if has_director else null
		if director:
			viewport.add_child(director)
		viewport.own_world_3d = true
		await _check_hits(viewport.get_node("Player"))
		check(director == null or brain.get_director() == director, "its director has come along")
		viewport.free()


func test_a_world_that_changes_later_is_followed_on_refresh():
	var viewport := _add_viewport(false)
	var brain := _populate(viewport)
	await _check_hits(viewport.get_node("Player"))
	viewport.own_world_3d = true
	brain.refresh()
	await _check_hits(viewport.get_node("Player"))


func test_an_enemy_moved_to_another_world_keeps_its_health_and_drops_its_attack():
	add_target(NEAR)
	var viewport := _add_viewport(true)
	body_of(_populate(viewport)).free()
	var brain := add_fighter()
	brain.set_health(40)
	var heard := record(brain)
	brain.strike_started.connect(func(_id): body_of(brain).reparent(viewport), CONNECT_ONE_SHOT)
	await until_signal(heard, "attack_finished")
	check_eq(heard.names(), SWING.slice(0, 2) + ["attack_cancelled"] + LANDED)
	check_eq([brain.get_health(), viewport.get_node("Player").hits.size()], [40, 1])


func test_split_screen_outlives_the_viewport_that_held_its_director():
	var player := add_target(NEAR)
	for doomed in 2:
		var viewports := [_add_viewport(false), _add_viewport(false)]
		for viewport in viewports:
			viewport.add_child(body_of(make_fighter()))
		await ticks(3)
		viewports.pop_at(doomed).free()
		await _check_hits(player)
		viewports[0].free()


func test_a_director_freed_in_mid_attack_is_replaced():
	var player := add_target(NEAR)
	add(EnemyDirector.new())
	var brain := add_fighter()
	for how in ["free", "free", "queue_free"]:
		await until_phase(brain, "windup")
		brain.get_director().call(how)
		await _check_hits(player)
	check_eq(find_children("*", "EnemyDirector", true, false).size(), 1)


func test_a_director_removed_and_added_again_leads_again_and_shows_the_shots():
	add_target(Vector3(0, 0, 7))
	var director: EnemyDirector = add(EnemyDirector.new())
	var brain := add_fighter("projectile")
	var heard := record(brain)
	await until_signal(heard, "shot_ended")
	remove_child(director)
	await until_signal(heard, "shot_released", 2)
	await ticks(2)
	check(find_child("Balls", true, false) != null, "the shot is drawn in the tree")
	add(director)
	await until_signal(heard, "attack_finished", 3)
	check_eq(brain.get_director(), director)
	check_eq(find_children("*", "EnemyDirector", true, false), [director])
	check_eq(heard.tick("attack_finished", 2) - heard.tick("attack_started", 2), 72)


func test_a_scene_removed_and_added_again_carries_on():
	var level := _add_scene()
	var brain := _populate(level)
	var heard := record(brain)
	await until_phase(brain, "windup")
	brain.get_director().max_attackers = 3
	get_tree().root.remove_child(level)
	await ticks(30)
	get_tree().root.add_child(level)
	await until_signal(heard, "attack_finished")
	check_eq(heard.names(), LANDED)
	check_eq(ticks_to(heard, "hit_landed"), 36 + 30)
	check_eq(brain.get_director().max_attackers, 3)


func test_a_returning_scene_does_not_unseat_the_games_own_director():
	var level := _add_scene()
	var brain := _populate(level)
	await ticks(3)
	get_tree().root.remove_child(level)
	var director := add(EnemyDirector.new())
	get_tree().root.add_child(level)
	await _check_hits(level.get_node("Player"))
	check_eq(brain.get_director(), director)


func test_an_enemy_that_outlives_the_scene_fights_on():
	_add_scene()
	var player := add_target(NEAR)
	var brain := add_fighter()
	await until_phase(brain, "windup")
	get_tree().unload_current_scene()
	await _check_hits(player)
	await _check_hits(player)


func _check_hits(player: Node) -> void:
	player.hits.clear()
	await until(func(): return player.hits.size() > 0, 5, "a hit")


func _add_viewport(has_own_world: bool) -> SubViewport:
	var viewport := SubViewport.new()
	viewport.own_world_3d = has_own_world
	return add(viewport)


func _add_scene() -> Node3D:
	var level := Node3D.new()
	get_tree().root.add_child(level)
	get_tree().current_scene = level
	return level


## Gives it a floor, a "Player" and an enemy, whose brain is returned.
func _populate(place: Node) -> EnemyBrain:
	var player := Build.target(NEAR)
	player.name = "Player"
	var brain := make_fighter()
	for node in [Build.ground(100), player, body_of(brain)]:
		place.add_child(node)
	return brain
