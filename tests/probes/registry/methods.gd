extends "res://tests/harness/probe.gd"

const ARCHER := {
	"archetype": "shooter",
	"model_scale": 0.5,
	"idle_clip": "aim",
	"fsm": {"standoff_range": 7},
	"attacks": [{"id": "arrow", "kind": "projectile", "max_range": 12}, {"clip": "kick"}]
}


# First in the file, so that nothing has loaded another table.
func test_the_projects_table_is_read_on_first_use():
	var file = JSON.parse_string(FileAccess.get_file_as_string("res://data/enemy_attacks.json"))
	file.enemies.sort()
	check_eq(Array(EnemyAttackRegistry.get_enemy_ids()), file.enemies.keys(), "the ids")
	check_eq(EnemyAttackRegistry.get_enemy_count(), file.enemies.size(), "the count")
	check_eq(EnemyAttackRegistry.get_diagnostics(), [], "the diagnostics")


func test_attacks_come_from_the_row_then_the_defaults_then_the_built_in_values():
	use_table({"archer": ARCHER}, {"defaults": {"attack": {"damage_mult": 2, "kind": "lob"}}})
	var attacks := EnemyAttackRegistry.get_attacks("archer")
	check_eq(attacks.map(func(attack): return attack.id), ["arrow", "kick"], "the ids")
	var expected := {
		"kind": "projectile",
		"clip": "atk",
		"damage_mult": 2,
		"windup_frac": 0.35,
		"damage_end_frac": 0.6,
		"hit_half_angle_deg": 45,
		"hit_reach": 12,
		"min_range": 0,
		"weight": 1,
		"stop_on_hit": true
	}
	for key in expected:
		check_eq(attacks[0][key], expected[key], key)
	check_eq([attacks[1].kind, attacks[1].max_range], ["lob", 8.0], "the second attack")


func test_an_entrys_other_values():
	use_table({"archer": ARCHER}, {"defaults": {"fsm": {"hurt_duration": 1}}})
	var fsm := EnemyAttackRegistry.get_fsm("archer")
	check_eq([fsm.standoff_range, fsm.hurt_duration, fsm.loaf_duration_max], [7.0, 1.0, 4.0])
	check_eq(EnemyAttackRegistry.get_archetype("archer"), "shooter")
	check_eq(EnemyAttackRegistry.get_model_scale("archer"), 0.5)
	check_eq(EnemyAttackRegistry.get_idle_clip("archer"), "aim")


func test_an_unknown_enemy_gets_the_defaults_and_one_basic_attack():
	use_table({"archer": ARCHER}, {"defaults": {"fsm": {"hurt_duration": 1}}})
	var attacks := EnemyAttackRegistry.get_attacks("nobody", 3.5)
	check_eq(attacks.size(), 1, "the attacks")
	check_eq([attacks[0].id, attacks[0].clip, attacks[0].max_range], ["basic", "atk", 3.5])
	check_eq(EnemyAttackRegistry.get_attacks("nobody")[0].max_range, 2.0, "the default range")
	check_eq(EnemyAttackRegistry.get_fsm("nobody").hurt_duration, 1.0)
	check_eq(EnemyAttackRegistry.get_archetype("nobody"), "simple_melee")
	check_eq(EnemyAttackRegistry.get_model_scale("nobody"), 1.0)
	check_eq(EnemyAttackRegistry.get_idle_clip("nobody"), "")


func test_changing_what_was_returned_leaves_the_table_alone():
	use_table({"archer": ARCHER})
	EnemyAttackRegistry.get_attacks("archer")[0].max_range = 1
	check_eq(EnemyAttackRegistry.get_attacks("archer")[0].max_range, 12)


func test_resolve_clip():
	var names := PackedStringArray(["m1_atk2", "m1_dam", "combat/atk", "Walking/mixamo_com"])
	var expected := {"atk": 2, "atk2": 0, "dmg": 1, "wlk": 3}
	for token in expected:
		check_eq(EnemyAttackRegistry.resolve_clip(names, token), names[expected[token]], token)
	check_eq(EnemyAttackRegistry.resolve_clip(names, "ded"), "")
	use_table({}, {"clip_aliases": {"ded": ["dam"]}})
	check_eq(EnemyAttackRegistry.resolve_clip(names, "ded"), "m1_dam", "with the table's alias")


func test_the_node_loads_its_table_and_reports_each_load():
	var node := EnemyAttackRegistry.new()
	var table := {"schema_version": 1, "enemies": {"own": {"attacks": [{}]}}}
	node.table_path = write_file("own.json", table)
	var events := record(node)
	add(node)
	check_eq(Array(EnemyAttackRegistry.get_enemy_ids()), ["own"], "the ids")
	await until_signal(events, "table_reloaded")
	use_table({"archer": ARCHER})
	await ticks(2)
	check_eq(events.count("table_reloaded"), 2, "the reloads")
	check_eq(node.get_archetype("archer"), "shooter", "a call on the node, as on an autoload")


func test_a_living_enemy_uses_a_new_table_from_its_next_attack():
	use_table({"foe": {"attacks": [{"id": "old"}]}})
	add_floor()
	var target := add_target(Vector3(0, 0, 1.5))
	var events := record(add_enemy("foe"))
	await until_signal(events, "strike_started")
	use_table({"foe": {"attacks": [{"id": "new", "damage_mult": 3}]}})
	await until_signal(events, "attack_finished", 2)
	check_eq(events.all("attack_finished").map(func(event): return event.args[0]), ["old", "new"])
	check_eq(target.hits.map(func(hit): return hit.amount), [10, 30], "the damage")


func test_the_stats_mirror_is_ignored():
	var mirror := {"attack_base": 99, "hp_base": 1, "detection_range": 0}
	use_table({"foe": {"stats": mirror, "attacks": [{}]}})
	add_floor()
	var target := add_target(Vector3(0, 0, 1.5))
	var brain := add_enemy("foe", Vector3.ZERO, {"attack_base": 7, "hp_base": 40})
	await until(func(): return target.hits.size() > 0)
	check_eq([target.hits[0].amount, brain.get_max_health()], [7, 40], "damage and health")
