extends "res://tests/harness/duel.gd"
## The table "What you will notice" in docs/moving-from-enemy-base.md.


class AddsItsBrain:
	extends CharacterBody3D
	var brain := EnemyBrain.new()

	func _init() -> void:
		add_child(brain)

	func _ready() -> void:
		brain.enemy_data = EnemyBrainStats.new()


func test_a_row_gains_a_telegraph_and_a_knockback_which_defaults_take_away():
	expect_warning("with no telegraph")
	duel()
	await until_signal(events, "attack_finished")
	check_near(seconds_between("attack_started", "strike_started"), 0.7, TICK, "the telegraph")
	check_near(target.hits[0].knockback.length(), 5.0, 0.001, "the knockback")
	var defaults := {"fsm": {"telegraph_hold": 0}, "attack": {"knockback": 0}}
	use_table({"foe": {"attacks": [{"id": "swing"}]}}, {"defaults": defaults})
	events.clear()
	await until_signal(events, "hit_landed")
	check_eq(seconds_between("attack_started", "strike_started"), 0, "the telegraph")
	check_eq(target.hits[1].knockback, Vector3.ZERO)


func test_set_physics_process_stops_nothing_and_the_other_ways_do():
	duel(14)
	body.set_physics_process(false)
	check(await metres_in(0.5) > 0.5, "it walks on")
	var ways := [
		[body, "process_mode", PROCESS_MODE_DISABLED],
		[brain, "process_mode", PROCESS_MODE_DISABLED],
		[brain, "time_scale", 0],
		[brain, "autonomous", false],
		[brain, "dormant", true],
	]
	for way in ways:
		var before = way[0].get(way[1])
		way[0].set(way[1], way[2])
		check_eq(await metres_in(0.3), 0, way[1])
		way[0].set(way[1], before)
		await seconds(0.3)


func test_a_technique_handler_keeps_the_games_own_spells():
	duel(4, {"attacks": [{"kind": "projectile", "tech": "barta", "max_range": 8}]})
	var casts := []
	brain.get_director().technique_handler = func(cast):
		casts.append(cast.technique)
		return true
	await until_signal(events, "attack_finished")
	check_eq([casts, events.count("shot_released")], [["barta"], 0])


func test_a_duplicate_warns_and_its_own_brain_runs():
	expect_warning("its body has another brain")
	add_floor()
	target = add_target(Vector3(0, 0, 1.5))
	var original := add(AddsItsBrain.new())
	var copy := add(original.duplicate())
	original.free()
	await until_signal(record(copy.brain), "attack_finished")
	check_eq([copy.get_child_count(), target.hits.size()], [2, 1], "brains and hits")


func test_the_rooms_folders():
	var page := FileAccess.get_file_as_string("res://docs/moving-from-enemy-base.md")
	for setting in ["stats_folder", "models_folder"]:
		var usual = ProjectSettings.property_get_revert("enemy_attacks/room/" + setting)
		check("`%s`" % usual in page, setting)
