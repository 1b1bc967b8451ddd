extends "support/duel.gd"
## The table "The order of signals" in docs/classes.md, row by row.


func test_a_swing_lands():
	add_target(NEAR)
	var heard := record(add_fighter())
	await until_signal(heard, "attack_finished")
	check_eq(heard.names([]).slice(1), _row("A swing lands"))


func test_a_shot_hits():
	add_target(NEAR)
	var heard := record(add_fighter("projectile"))
	await until_signal(heard, "shot_ended")
	check_eq(heard.names().slice(2), _row("A shot hits"))


func test_it_is_hurt_in_its_window():
	var heard := await _hit_in_the_window(1)
	check_eq(heard.names([]), _row("It is hurt in its window"))


func test_it_is_killed_in_its_window():
	var heard := await _hit_in_the_window(100)
	await until_signal(heard, "death_finished")
	check_eq(heard.names([]), _row("It is killed in its window"))


func _hit_in_the_window(damage: int) -> Recorder:
	add_target(NEAR)
	var brain := add_fighter()
	await until_phase(brain, "active")
	var heard := record(brain)
	brain.take_hit(damage)
	return heard


func _row(what: String) -> Array:
	var page := FileAccess.get_file_as_string("res://docs/classes.md")
	var row := page.get_slice("| %s |" % what, 1).get_slice("\n", 0)
	var names := RegEx.create_from_string("`(\\w+)`").search_all(row)
	return names.map(func(found): return found.get_string(1))
