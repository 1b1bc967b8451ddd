extends "res://tests/harness/probe.gd"
## Fights each boss of another game to its death, all at once and each in an arena of its own.
## $REAL_GAME is a folder that holds boss_arenas.json, boss_rigs.json and roster.json.

const BossFight := preload("boss_fight.gd")


func test_every_boss_shows_all_that_it_has_and_dies_cleanly():
	time_limit = 1500
	var game := OS.get_environment("REAL_GAME")
	if not check(EnemyAttackRegistry.load_bosses(game.path_join("boss_arenas.json")), "it loads"):
		return
	var rows: Dictionary = _read(game.path_join("boss_arenas.json")).bosses
	var roster := _read(game.path_join("roster.json"))
	var rigs := _read(game.path_join("boss_rigs.json"))
	check_eq(EnemyAttackRegistry.get_boss_ids().size(), rows.size(), "the bosses that loaded")
	var fights := []
	for id in rows:
		var stats: Dictionary = roster.get(id, EnemyAttackRegistry.get_boss(id).stats)
		var fight := BossFight.new(id, rows[id], stats, rigs)
		fight.position = Vector3(200 * fights.size(), 0, 0)
		fights.append(add(fight))
	await until(func(): return fights.all(func(it): return it.is_over), 1400, "every death")
	await seconds(1)
	for fight in fights:
		print(fight.summary())
		check_eq(fight.faults(), [], "the faults of " + fight.id)
	check_eq(fights[0].brain.get_director().get_shots(), [], "the shots that are left")


func _read(path: String) -> Dictionary:
	return JSON.parse_string(FileAccess.get_file_as_string(path))
