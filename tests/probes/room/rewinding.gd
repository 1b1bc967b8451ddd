extends "res://tests/harness/room_probe.gd"
## Going back in the room's fight.


func test_the_fight_goes_the_same_way_again_from_where_it_is_put_back():
	await open_bestiary("gorilla")
	arena.restart()
	var story := await _play(720)
	arena.rewind(4)
	check(arena.is_paused, "it is paused")
	await ticks(5)
	check_eq(_facts(), story[-241])
	check_eq(await _play(240), story.slice(-240))
	check_eq(arena.past.seconds_back, 0.0)


func test_the_slider_reaches_ten_seconds_back_and_the_comma_goes_a_tick():
	await open_bestiary("gorilla")
	arena.restart()
	var story := await _play(720)
	await tap(KEY_COMMA)
	check_eq(_facts(), story[-2])
	var slider := find("Rewind")
	await drag(slider, [slider.size * Vector2(0.9, 0.5), slider.size * Vector2(-0.2, 0.5)])
	check_near(arena.past.seconds_back, 10.0, 0.02)
	check_eq(_facts(), story[-601])
	arena.rewind(0)
	check_eq(_facts(), story[-1], "forward again")


func test_a_restart_forgets_the_past():
	await open_bestiary("gorilla")
	await _play(60)
	arena.restart()
	var start := _facts()
	arena.rewind(1)
	check_eq(_facts(), start)


func _play(count: int) -> Array:
	var story := []
	for _tick in count:
		arena.step_once()
		story.append(_facts())
	await settle()
	return story


func _facts() -> Array:
	var brain: EnemyBrain = arena.brain
	var enemy := [brain.get_parent().position, brain.get_phase(), brain.get_health()]
	return [enemy, arena.dummy.position, arena.row, arena.playhead]
