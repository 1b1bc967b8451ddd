extends "res://tests/harness/probe.gd"
## The duel: whole under its autopilot, and one fighter at a time against keys.

const Keys := preload("support/keys.gd")
const COURT := AABB(Vector3(-10, 0.3, -7), Vector3(20, 3, 12))

var duel: Node
var knight: Node


func before_each():
	duel = load("res://duel/duel.tscn").instantiate()
	duel.fight_seed = 1
	add(duel)
	knight = duel.knight


func test_the_autopilot_wins_with_blocks_parries_and_dodges():
	time_limit = 200
	var outcome := record(duel, ["finished"])
	var swordsman := record(brain("Swordsman"))
	var strays := {}
	var is_over := func():
		for body in duel.get_node("Fighters").get_children() + [knight]:
			if not COURT.has_point(body.position):
				strays[body.name] = body.position
		return outcome.count("finished") > 0
	await until(is_over, 190, "the end")
	check_eq(outcome.args("finished"), [true], "the outcome")
	for count in ["blocks", "parries", "dodges"]:
		check(duel.feedback.get(count) > 0, duel.feedback.summary())
	for seen in ["guarded", "poise_broken", "cue_reached"]:
		check(swordsman.count(seen) > 0, seen)
	check_eq(strays, {}, "those who left the court")


func test_the_table_is_clean_and_the_only_script_on_a_fighter_plays_cues():
	check("swordsman" in EnemyAttackRegistry.get_enemy_ids(), "the duel's table is active")
	check_eq(EnemyAttackRegistry.get_diagnostics(), [], "the table's faults")
	var scripts := {}
	for file in DirAccess.get_files_at("res://duel/fighters"):
		var fighter: Node = load("res://duel/fighters/" + file).instantiate()
		for node in fighter.find_children("*") + [fighter]:
			if node.get_script():
				scripts[node.get_script().resource_path] = true
		fighter.free()
	check_eq(scripts.keys(), ["res://duel/cues.gd"])


func test_the_combo_lands_three_hits_and_ends_in_either_branch():
	keep(["Swordsman"])
	var hits := []
	var combos := {}
	var note := func(_target, hit):
		knight.restore()
		hits.append(hit.attack_id)
		if hits.slice(-3, -1) == ["cut", "backcut"]:
			combos[hit.attack_id] = hit.damage
	brain("Swordsman").hit_landed.connect(note)
	await until(func(): return "chop" in combos and "thrust" in combos, 90, "both endings")
	check_eq(duel.feedback.hits, hits.size(), "the hits that are counted")
	check_eq(combos, {"chop": 20, "thrust": 15})


func test_the_chop_hits_under_the_blade_and_not_beside_it():
	var swordsman := await square_up()
	var events := record(swordsman)
	swordsman.target = knight
	var beside := add_target(swordsman.get_parent().position + Vector3(-0.5, -0.9, 1.4))
	swordsman.start_attack("chop")
	await until_signal(events, "attack_finished")
	check_eq(events.all("hit_landed").map(func(event): return event.args[0]), [knight], "the hit")
	check(beside.position.distance_to(swordsman.get_parent().position) < 2, "it was in reach")


func test_his_shield_guards_until_his_poise_breaks():
	var swordsman := await square_up()
	var events := record(swordsman)
	Keys.press(KEY_J, true)
	await until_signal(events, "poise_broken")
	Keys.press(KEY_J, false)
	check_eq(events.count("guarded"), 7, "blows on the shield")
	check_eq(swordsman.get_health(), swordsman.get_max_health(), "his health")
	check_eq(swordsman.get_state(), EnemyBrain.HURT, "his state")
	check_eq(word_over(swordsman.get_parent()), "POISE BROKEN")


func test_he_answers_a_guarded_blow_with_a_bash_that_no_shield_stops():
	var swordsman := await square_up()
	var events := record(swordsman)
	swordsman.can_attack = true
	swordsman.take_hit(1, Vector3.ZERO, {"source": knight})
	await ticks(1)
	check_eq(word_over(swordsman.get_parent()), "guarded")
	Keys.press(KEY_L, true)
	await until_signal(events, "window_closed")
	Keys.press(KEY_L, false)
	check_eq(events.args("attack_started"), ["bash"])
	check_eq(events.count("hit_landed"), 1, "hits")


func test_a_held_shield_blocks_a_cut_but_not_a_chop():
	var swordsman := await square_up()
	var events := record(swordsman)
	Keys.press(KEY_L, true)
	swordsman.start_attack("cut")
	await until_signal(events, "hit_blocked")
	check_eq([knight.health, word_over(knight)], [knight.MAX_HEALTH, "blocked"])
	swordsman.cancel_attack()
	swordsman.start_attack("chop")
	await until_signal(events, "hit_landed", 1, 3)
	Keys.press(KEY_L, false)
	check_eq(knight.health, knight.MAX_HEALTH - 20, "its health")


func test_a_shield_raised_as_the_blow_lands_parries_and_staggers():
	var swordsman := await square_up()
	var events := record(swordsman)
	swordsman.start_attack("chop")
	await until_signal(events, "strike_started")
	await seconds(0.75)  # Its window opens at 0.83 s.
	Keys.press(KEY_SHIFT, true)
	await until_signal(events, "hit_parried", 1, 1)
	Keys.press(KEY_SHIFT, false)
	check_eq([swordsman.get_state(), events.count("attack_cancelled")], [EnemyBrain.HURT, 1])
	check_eq([knight.health, word_over(knight)], [knight.MAX_HEALTH, "PARRY!"])


func test_a_shield_raised_again_at_once_only_blocks():
	var swordsman := await square_up()
	var events := record(swordsman)
	Keys.press(KEY_L, true)
	swordsman.start_attack("cut")
	await until_signal(events, "strike_started")
	await seconds(0.35)
	Keys.press(KEY_L, false)
	await ticks(3)
	Keys.press(KEY_L, true)
	await until_signal(events, "window_closed")
	Keys.press(KEY_L, false)
	check_eq([events.count("hit_blocked"), events.count("hit_parried")], [1, 0])


func test_an_arrow_flies_down_from_the_balcony_and_hits():
	keep(["Archer"])
	var events := record(brain("Archer"))
	await until_signal(events, "shot_released")
	check(events.args("shot_released")[0].y > 3, "it leaves from above")
	check(duel.director.get_shots()[0].velocity.y < -2, "it flies down")
	await until_signal(events, "hit_landed", 1, 2)
	check_eq(knight.health, knight.MAX_HEALTH - 8, "the knight's health")


func test_the_sword_does_not_reach_up_to_the_balcony():
	keep(["Archer"])
	var archer := brain("Archer")
	var swings := record(knight.sword, ["hit"])
	knight.position = Vector3(0, 0.85, -3.4)
	knight.rotation.y = PI
	knight.strike()
	await until_signal(swings, "hit", 1, 1)
	check_eq(archer.get_health(), archer.get_max_health())


func test_the_mage_summons_and_casts_a_ring_an_orb_and_a_pool():
	keep(["Mage"])
	var events := record(brain("Mage"))
	var most := {}
	var has_all := func():
		knight.restore()
		var shots: Array = duel.director.get_shots()
		for shot in shots:
			var alike := shots.filter(func(other): return other.technique == shot.technique)
			most[shot.technique + " " + shot.shape] = maxi(
				alike.size(), most.get(shot.technique + " " + shot.shape, 0)
			)
		var hits := events.all("hit_landed").map(func(event): return event.args[1].technique)
		return ["ring", "orb", "fire"].all(hits.has) and events.count("summoned") > 0
	knight.position = Vector3(-2, 0.85, 0)
	brain("Mage").summoned.connect(func(hound): hound.can_attack = false)
	await until(has_all, 60, "a summon, and a hit by each technique")
	check_eq(most, {"ring bolt": 15, "orb bolt": 1, "fire pool": 1})
	var hound: EnemyBrain = events.args("summoned")[0]
	check_eq([hound.enemy_data.id, events.count("summoned")], ["hound", 2])
	brain("Mage").kill()
	await until(func(): return not get_tree().has_group("enemies"), 1, "the hounds to die too")


func test_the_orb_follows_a_knight_who_has_stepped_aside():
	keep(["Mage"])
	var events := record(brain("Mage"))
	brain("Mage").can_attack = false
	brain("Mage").start_attack("orb")
	await until_signal(events, "shot_released")
	knight.position.z -= 4
	await until_signal(events, "hit_landed", 1, 5)


func test_the_squire_deals_and_takes_damage_and_spares_the_knight():
	keep(["Squire", "Swordsman"])
	knight.position = Vector3(-9, 0.85, 4)
	var squire := record(brain("Squire"))
	var swordsman := record(brain("Swordsman"))
	var both_hurt := func(): return squire.count("damaged") > 0 and swordsman.count("damaged") > 0
	await until(both_hurt, 40, "each to hurt the other")
	brain("Swordsman").kill()
	knight.position = brain("Squire").get_parent().position + Vector3.BACK
	await seconds(5)
	check_eq(knight.health, knight.MAX_HEALTH, "the knight's health")


func brain(fighter: String) -> EnemyBrain:
	return duel.get_node("Fighters/%s/EnemyBrain" % fighter)


## Leaves only these fighters, and gives the knight to the keys.
func keep(fighters: Array):
	duel.hand_over(false)
	for fighter in duel.get_node("Fighters").get_children():
		if fighter.name not in fighters:
			fighter.free()


## The swordsman alone, face to face with the knight. He starts no attack by himself.
func square_up() -> EnemyBrain:
	keep(["Swordsman"])
	var swordsman := brain("Swordsman")
	swordsman.can_attack = false
	# Otherwise he would stand off, waiting for a turn.
	duel.director.max_attackers = 0
	swordsman.get_parent().position = knight.position + Vector3(1.5, 0.05, 0)
	await seconds(1)
	return swordsman


func word_over(body: Node) -> String:
	return body.get_node("Model/Callout").text
