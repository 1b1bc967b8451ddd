extends "res://tests/harness/probe_2d.gd"
## The addon's health bar, on both kinds of brain.

const PHASES := [{"id": "a"}, {"id": "b", "hp_frac": 0.6}, {"id": "c", "after": 99}]

var bar: Control


func before_each():
	use_table({"bone_king": {"phases": PHASES, "poise": {"max": 50}}})
	add_floor()
	bar = add(load("res://addons/enemy_attacks/health_bar/health_bar.tscn").instantiate())


func test_it_follows_health_by_any_cause():
	var brain := await show_enemy("bone_king")
	check_eq(
		[bar.get_node("Title").text, bar.get_fraction(), bar.modulate.a], ["Bone King", 1.0, 1.0]
	)
	for step in [
		[brain.take_hit.bind(25), 0.75], [brain.set_health.bind(10), 0.1], [brain.reset, 1]
	]:
		step[0].call()
		await ticks(2)
		check_near(bar.get_fraction(), step[1], 1e-6)


func test_it_shows_a_2d_guard():
	add_slab()
	var guard := add_guard()
	guard.get_parent().name = "CaveRat"
	bar.brain = guard
	await ticks(2)
	guard.take_hit(guard.get_max_health() / 2, Vector2.ZERO)
	await seconds(0.6)
	check_near(bar.get_fraction(), 0.5, 0.02)
	check_eq([bar.get_node("Title").text, bar.modulate.a], ["Cave Rat", 1.0])
	check_eq([bar.get_marks().size(), bar.get_node("Poise").visible], [0, false])


func test_it_marks_the_phases_that_begin_by_health_and_follows_a_new_table():
	await show_enemy("bone_king")
	check_eq(bar.get_marks(), PackedFloat32Array([0.6]))
	use_table({"bone_king": {"phases": [{"id": "a"}, {"id": "b", "hp_frac": 0.25}]}})
	await ticks(2)
	check_eq(bar.get_marks(), PackedFloat32Array([0.25]))


func test_its_own_title_and_marks_come_first():
	bar.title = "[b]king[/b]"
	bar.marks = [0.25]
	await show_enemy("bone_king")
	check_eq([bar.get_node("Title").text, Array(bar.get_marks())], ["[b]king[/b]", [0.25]])


func test_only_an_enemy_with_poise_gets_a_bar_for_it():
	await show_enemy("bone_king")
	check(bar.get_node("Poise").visible, "with poise")
	bar.shows_poise = false
	await ticks(2)
	check(not bar.get_node("Poise").visible, "switched off")
	bar.shows_poise = true
	await show_enemy("")
	check(not bar.get_node("Poise").visible, "without poise")


func test_it_fades_out_when_its_enemy_dies_or_is_freed_and_comes_back_for_another():
	for end in [func(brain): brain.kill(), func(brain): brain.get_parent().free()]:
		var brain := await show_enemy("bone_king")
		check_eq(bar.modulate.a, 1.0)
		end.call(brain)
		await until(func(): return bar.modulate.a == 0, 4, "it to fade")


func test_a_node_that_is_no_brain_is_refused_by_name():
	expect_error("or an EnemyBrain2D, but Ogre is a CharacterBody3D")
	var body := add_enemy().get_parent()
	body.name = "Ogre"
	bar.brain = body
	await seconds(0.6)
	check_eq([bar.brain, bar.modulate.a], [null, 0.0])


func show_enemy(id: String) -> EnemyBrain:
	bar.brain = add_enemy(id, Vector3.ZERO, {"hp_base": 100})
	await seconds(0.6)
	return bar.brain
