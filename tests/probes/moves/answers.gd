extends "support/fight.gd"
## A target's answers to hits, and grabs.

const GRAB := {"kind": "none", "events": [{"at": 0.2, "hit": {"shape": "circle", "hold": true}}]}


func test_only_the_answer_hit_leads_to_damage():
	await fight()
	for answer in ["blocked", "dodged", "hit"]:
		check_eq(target.hits, [], "the hits before " + answer)
		target.answer = answer
		await attack()
	check_eq(resolutions(), ["hit_blocked", "hit_dodged", "hit_landed"])
	check_eq([target.hits.size(), events.count("attack_finished")], [1, 3])
	check_eq([events.args("hit_blocked")[0], events.args("hit_blocked")[1].damage], [target, 10])


func test_the_question_says_who_attacks_and_what_is_allowed():
	await fight({"attacks": [{"id": "slam", "blockable": false}]})
	await attack()
	var keys := ["attack_id", "attacker", "melee", "blockable", "parryable"]
	check_eq(values(target.questions[0], keys), ["slam", body, true, false, true])


func test_a_parry_staggers_whatever_the_poise():
	await fight({"poise": {"max": 1000}})
	target.answer = "parried"
	await attack()
	var last := ["hit_parried", "window_closed", "attack_cancelled", "state_changed"]
	check_eq(events.names([]).slice(-4), last)
	check_eq([brain.get_state(), target.hits], [EnemyBrain.HURT, []])
	check_eq(events.args("hit_parried")[0], target)


func test_a_parried_shot_does_not_stagger():
	await fight({"attacks": [{"kind": "projectile", "max_range": 9}]}, 3)
	target.answer = "parried"
	await attack("", 0.5)
	check_eq([resolutions(), events.count("attack_cancelled")], [["hit_parried"], 0])


func test_an_answer_that_the_attack_does_not_allow_is_a_hit():
	await fight({"attacks": [{"blockable": false, "parryable": false}]})
	for answer in ["blocked", "parried"]:
		target.answer = answer
		await attack()
	check_eq([resolutions(), target.hits.size()], [["hit_landed", "hit_landed"], 2])


func test_an_invincible_target_is_not_asked():
	await fight()
	target.invincible = true
	await attack()
	check_eq([resolutions(), target.questions], [["hit_dodged"], []])


func test_an_unknown_answer_is_a_hit_with_one_warning():
	await fight()
	expect_warning('did you mean "blocked"?')
	for answer in ["block", null, 3]:
		target.answer = answer
		await attack()
	check_eq(target.hits.size(), 3)


func test_methods_of_another_shape_get_one_warning_each():
	await fight({"attacks": [GRAB]})
	var source := "extends CharacterBody3D\nfunc answer_hit(a: int): return a\n"
	target.set_script(script_of(source + "func set_held(held: bool): return held"))
	expect_warning("answer_hit(hit: Dictionary)")
	expect_warning("set_held(holder: Node3D)")
	await attack()
	await attack()
	check_eq(resolutions(), ["hit_landed", "hit_landed"])


func test_an_answer_may_free_the_attacker():
	await fight()
	var source := "extends CharacterBody3D\nfunc answer_hit(hit):\n"
	target.set_script(script_of(source + "\thit.attacker.free()\n\treturn 'parried'"))
	brain.start_attack()
	await seconds(2)
	check(not is_instance_valid(body))


func test_a_grab_lasts_to_the_end_of_the_attack():
	await _grab()
	await seconds(0.5)
	check_eq(target.holders, [body])
	await until_signal(events, "attack_finished")
	check_eq(target.holders, [body, null])


func test_a_blocked_grab_holds_no_one():
	await fight({"attacks": [GRAB]})
	target.answer = "blocked"
	await attack()
	check_eq([resolutions(), target.holders], [["hit_blocked"], []])


func test_whatever_ends_a_grab_lets_go():
	var endings := [
		func(): brain.kill(),
		func(): brain.stagger(),
		func(): brain.reset(),
		func(): brain.dormant = true,
		func(): body.queue_free(),
		func(): body.free(),
		func(): brain.free(),
		func(): target.remove_from_group("player"),
	]
	for index in endings.size():
		await _grab()
		endings[index].call()
		await ticks(3)
		check_eq(target.holders.slice(1), [null], "after the ending %d" % index)
		for child in get_children():
			child.free()


func test_one_who_is_held_twice_is_free_when_both_let_go():
	await _grab()
	var second := add_enemy("foe", Vector3(0, 0, 3))
	second.start_attack()
	await until(func(): return target.holders.size() == 2)
	second.kill()
	check_eq(target.holders, [body, second.get_parent(), body])
	brain.kill()
	check_eq(target.holders.slice(3), [null])


func _grab():
	await fight({"attacks": [GRAB]})
	brain.start_attack()
	await until(func(): return target.holders == [body], 3, "the grab")
