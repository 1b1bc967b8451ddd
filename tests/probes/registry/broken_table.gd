extends "res://tests/harness/probe.gd"

const NO_COLON := '{\n"schema_version": 1,\n"enemies" {}\n}'
const ONE_BAD_ROW := """{
"schema_version": 1,
"enemies": {
"foe": {"attacks": [
{"id": "bad", "kind": "lunje"},
{"id": "good"}]},
"other": {"attacks": [
{"id": "worse", "hit_reach": "far"}]}
}}"""


func first_hit_of(id: String) -> Dictionary:
	add_floor()
	add_target(Vector3(0, 0, 3))
	var events := record(add_enemy(id))
	await until_signal(events, "hit_landed")
	return events.args("hit_landed")[1]


# First in the file, so that the registry has not been used.
func test_a_table_that_is_broken_from_the_start_leaves_the_default_attack():
	var path := write_file("start.json", NO_COLON)
	ProjectSettings.set_setting("enemy_attacks/table_path", path)
	expect_error(path + ":3:")
	var hit := await first_hit_of("wolf")
	check_eq([hit.attack_id, hit.damage], ["basic", 10], "the hit")


func test_a_syntax_error_gives_file_line_and_cause_and_keeps_the_last_table():
	use_table({"foe": {"attacks": [{"id": "kept"}]}})
	var path := write_file("broken.json", NO_COLON)
	expect_error(path + ":3:")
	check(not EnemyAttackRegistry.load_table(path), "the load fails")
	var fault: Dictionary = EnemyAttackRegistry.get_diagnostics()[0]
	check_eq([fault.severity, fault.line], ["error", 3], "the diagnostic")
	check("colon" in fault.message.to_lower(), "the cause is in: " + fault.message)
	check_eq(log_watcher.count(fault.message), 1, "the logged cause")
	check_eq((await first_hit_of("foe")).attack_id, "kept", "the attack")


func test_a_faulty_attack_is_dropped_and_the_rest_loads():
	var path := write_file("row.json", ONE_BAD_ROW)
	expect_error(path + ":5:23")
	expect_error(path + ":8:30")
	check(EnemyAttackRegistry.load_table(path), "the load succeeds")
	var fault: Dictionary = EnemyAttackRegistry.get_diagnostics()[0]
	check_eq([fault.line, fault.column, fault.path], [5, 23, "enemies.foe.attacks[0].kind"])
	check("lunje" in fault.message, "the cause is in: " + fault.message)
	check_eq(EnemyAttackRegistry.get_attacks("foe").map(func(row): return row.id), ["good"])
	check_eq((await first_hit_of("other")).attack_id, "basic", "the attack of one with none left")


func test_a_warning_is_a_diagnostic_too_until_the_next_load():
	expect_warning("hit_raech")
	use_table({"foe": {"attacks": [{"hit_raech": 3}]}})
	check_eq(EnemyAttackRegistry.get_diagnostics()[0].severity, "warning")
	use_table({})
	check_eq(EnemyAttackRegistry.get_diagnostics(), [])


func test_files_that_are_no_table_are_refused_by_name():
	use_table({"foe": {"attacks": [{}]}})
	var contents := ["", "[]", "null", "[".repeat(5000), '{"schema_version": 99, "enemies": {}}']
	var paths := [scratch_folder.path_join("absent.json")]
	for content in contents:
		paths.append(write_file("refused%d.json" % paths.size(), content))
	for path in paths:
		expect_error(path)
		check(not EnemyAttackRegistry.load_table(path), path + " is refused")
		check_eq(EnemyAttackRegistry.get_diagnostics()[0].severity, "error", path)
	check_eq(Array(EnemyAttackRegistry.get_enemy_ids()), ["foe"], "the ids")
