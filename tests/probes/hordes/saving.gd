extends "support/hordes.gd"
## Hordes in a director's save.

var director: EnemyDirector
var target: Node3D


func before_each():
	use_rat([BITE, SPIT])
	add_floor(40)
	add_wall(Vector3(4, 1.5, 0), Vector3(1, 3, 6))
	target = add_target(Vector3.ZERO)
	director = add(EnemyDirector.new())
	director.manual_step = true
	await ticks(1)


func test_a_load_into_new_nodes_goes_on_alike():
	var hordes := await _add_hordes()
	_play(hordes, 0, 150)
	var saved := director.save_state()
	var story := _play(hordes, 150, 300)
	var state_hash := director.get_state_hash()
	check("members_died" in story and "hit_landed" in story, "they have fought")
	for horde in hordes:
		horde.free()
	hordes = await _add_hordes()
	check(director.load_state(saved))
	check_eq(hordes[0].get_node("Members").multimesh.visible_instance_count > 100, true, "drawn")
	check(_play(hordes, 150, 300) == story, "the same story")
	check_eq(director.get_state_hash(), state_hash)


func test_a_replay_draws_nothing_and_its_events_are_not_fresh():
	var hordes := await _add_hordes()
	_play(hordes, 0, 100)
	var saved := director.save_state()
	var fresh := {true: 0, false: 0}
	for told in [hordes[0].hit_landed, hordes[0].members_died]:
		told.connect(func(_a, _b): fresh[director.is_event_fresh()] += 1)
	_play(hordes, 100, 160)
	var first: int = fresh[true]
	var drawn := instance(hordes[0])
	director.replaying = true
	director.load_state(saved)
	_play(hordes, 100, 130)
	check_eq(instance(hordes[0]), drawn, "what is drawn")
	_play(hordes, 130, 160)
	director.replaying = false
	check(first > 0, "there were events")
	check_eq(fresh, {true: first, false: first})


func test_a_horde_that_the_save_lacks_is_left_alone():
	expect_warning("none of the save's hordes")
	var horde := add_horde({"state_id": "old"})
	var saved := director.save_state()
	horde.state_id = "new"
	horde.spawn(Vector3.ZERO)
	check(director.load_state(saved))
	check_eq(horde.get_count(), 1)
	horde.state_id = "old"
	director.load_state(saved)
	check_eq(horde.get_count(), 0)


func _add_hordes() -> Array:
	var spatial := add_horde({"name": "Rats", "seed": 0, "mesh": BoxMesh.new()})
	var flat := add_horde({"name": "Flat", "seed": 0}, EnemyHorde2D.new())
	await ticks(1)
	return [spatial, flat]


## Returns all that a game hears and sees.
func _play(hordes: Array, from: int, to: int) -> String:
	var events := record(hordes[0])
	var story := []
	for tick in range(from, to):
		var way := Vector2.from_angle(tick)
		story.append(hordes[0].spawn(Vector3(way.x, 0, way.y) * 7))
		story.append(hordes[1].spawn(way * 40))
		if tick % 40 == 0:
			hordes[0].hit_circle(Vector3(0, 0, 6), 2, 100, 5)
		director.step(1.0 / 60)
	for horde in hordes:
		story.append(Array(horde.get_member_ids()).map(horde.get_member_position))
	return str(story, events.events)
