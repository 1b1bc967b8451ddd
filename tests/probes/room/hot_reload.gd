extends "res://tests/harness/probe.gd"
## A running game follows a saved table. Files are watched by the wall clock, as these tests are.


func test_a_saved_table_reaches_a_living_enemy():
	add_floor()
	use_table(_enemies(1))
	var reloads := record(add(EnemyAttackRegistry.new()), ["table_reloaded"])
	var target := add_target(Vector3(0, 0, 1.5))
	add_enemy("one")
	await until(func(): return target.hits.size() == 1)
	write_file("enemy_attacks.json", {"enemies": _enemies(3)})
	await _within_a_second(func(): return reloads.count("table_reloaded") == 1)
	await until(func(): return target.hits.size() == 2, 20)
	check_eq(target.hits.map(func(hit): return hit.amount), [10, 30], "the damage")


func test_a_broken_save_keeps_the_last_good_table_and_says_why_once():
	use_table(_enemies(2))
	expect_error("enemy_attacks.json:2:")
	write_file("enemy_attacks.json", '{ "enemies": {\n "one": ] }')
	await _within_a_second(func(): return not EnemyAttackRegistry.get_diagnostics().is_empty())
	await _let_a_second_pass(func(): return false)
	check_eq(_damage_mult(), 2, "the damage_mult that is kept")
	write_file("enemy_attacks.json", {"enemies": _enemies(4)})
	await _within_a_second(func(): return _damage_mult() == 4)


func test_a_file_that_goes_and_comes_back_is_no_fault():
	DirAccess.remove_absolute(use_table(_enemies(2)))
	await _let_a_second_pass(func(): return false)
	check_eq(_damage_mult(), 2, "the damage_mult that is kept")
	write_file("enemy_attacks.json", {"enemies": _enemies(5)})
	await _within_a_second(func(): return _damage_mult() == 5)


func test_a_table_that_was_refused_loads_once_it_is_mended():
	use_table(_enemies(2))
	expect_error("other.json:1:")
	check(not EnemyAttackRegistry.load_table(write_file("other.json", "{")), "it is refused")
	write_file("other.json", {"enemies": _enemies(6)})
	await _within_a_second(func(): return _damage_mult() == 6)


func test_the_2d_table_is_followed_too():
	check(EnemyAttackRegistry.load_logics(write_file("logics.json", {"logics": {}})), "it loads")
	expect_warning("helth")
	write_file("logics.json", {"logics": {"officer": {"helth": 5}}})
	await _within_a_second(func(): return not EnemyAttackRegistry.get_diagnostics().is_empty())


func _enemies(damage_mult: int) -> Dictionary:
	return {"one": {"attacks": [{"damage_mult": damage_mult}]}}


func _damage_mult() -> float:
	return EnemyAttackRegistry.get_attacks("one")[0].damage_mult


func _within_a_second(condition: Callable):
	await _let_a_second_pass(condition)
	check(condition.call(), "the save is noticed within a second")


## Counts sleeps and not the clock, so a busy machine only ever gives the game longer.
func _let_a_second_pass(unless: Callable):
	for _frame in 20:
		if unless.call():
			return
		OS.delay_msec(50)
		await get_tree().process_frame
