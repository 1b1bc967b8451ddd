extends "res://tests/harness/probe.gd"


func test_the_extension_is_loaded():
	var path := "res://addons/enemy_attacks/enemy_attacks.gdextension"
	check(GDExtensionManager.is_extension_loaded(path))


func test_stats_survive_a_tres_file():
	var path := scratch_folder.path_join("wolf.tres")
	check_eq(ResourceSaver.save(Build.stats({"id": "wolf", "move_speed": 4.5}), path), OK)
	var loaded: EnemyBrainStats = load(path)
	check_eq([loaded.id, loaded.move_speed, loaded.hp_base], ["wolf", 4.5, 100])
