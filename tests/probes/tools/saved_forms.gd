extends "res://tests/harness/probe.gd"
## The game takes a table as people save it. rust/core/tests/table_forms.rs tries each form alone.

const CLEAN := """{ "enemies": { "弓兵": { "attacks": [
	{ "id": "矢", "kind": "melee_arc", "hit_reach": 3.5, "projectile_color": "ff8066" }
] } } }"""
const MESSY := """\ufeff// Saved on Windows.\r
{ "Enemies": { "弓兵": { "attacks": [\r
	{ "ID": "矢", "kind": "Melee-Arc", "hit-reach": "3.5", "projectile_color": "#FF8066",\r
	"weight": null, },\r
] } } }"""


func test_every_form_at_once_gives_the_clean_table_with_no_message():
	var clean := _attacks(CLEAN.to_utf8_buffer())
	check_eq([clean[0].id, clean[0].hit_reach], ["矢", 3.5], "the clean attack")
	for bytes in [MESSY.to_utf8_buffer(), MESSY.to_utf16_buffer()]:
		use_table({})
		check_eq(_attacks(bytes), clean, "the attacks")


func test_markup_and_escapes_in_a_table_stay_text():
	expect_error('unknown value "[color=red]\\u001b[2J"')
	var attacks := _attacks(CLEAN.replace("melee_arc", "[color=red]\\u001b[2J").to_utf8_buffer())
	check_eq(attacks[0].id, "basic", "the attack that stands in")


func _attacks(bytes: PackedByteArray) -> Array:
	var path := scratch_folder.path_join("table_%d.json" % bytes.size())
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_buffer(bytes)
	file.close()
	check(EnemyAttackRegistry.load_table(path), "the table loads")
	return EnemyAttackRegistry.get_attacks("弓兵")
