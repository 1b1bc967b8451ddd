extends "res://tests/harness/duel.gd"

## Detection, cadence and reaction.
const TIERS := {"normal": [1, 1, 1], "hard": [1.25, 0.8, 0.85], "super-hard": [1.5, 0.65, 0.7]}


class Sessions:
	extends Node
	var session := {"difficulty": "super-hard"}

	func get_session():
		return session


func check_tier(tier: String):
	var rooted := {"stationary": true, "loaf_duration_min": 0, "loaf_duration_max": 0}
	duel(10 * TIERS[tier][0] + 0.1, {"fsm": rooted}, {"detection_range": 10, "attack_cooldown": 5})
	brain.get_director().difficulty = tier
	await seconds(0.5)
	check_eq(brain.get_state(), EnemyBrain.IDLE, "the state just out of range")
	target.position.z -= 0.2
	await until_state(EnemyBrain.CHASING, 0.1)
	target.position.z = 1.5
	await until_signal(events, "attack_started", 2)
	var reaction: float = TIERS[tier][2]
	check_near(telegraph(), 0.7 * reaction, TICK, "the telegraph")
	check_near(seconds_between("strike_started", "hit_landed"), 0.35 * reaction, 1.1 * TICK, "hit")
	check_near(seconds_between("strike_started", "window_closed"), 0.6, 1.1 * TICK, "the close")
	var cooldown := (events.tick("attack_started", 1) - events.tick("strike_started")) * TICK
	check_near(cooldown, 5 * TIERS[tier][1], 1.1 * TICK, "the cooldown")
	check_eq([target.hits[0].amount, brain.get_max_health()], [10, 100], "damage and health")


func telegraph(index := 0) -> float:
	return (events.tick("strike_started", index) - events.tick("attack_started", index)) * TICK


func test_normal_is_the_identity():
	await check_tier("normal")


func test_hard_changes_aggro_and_timing_only():
	await check_tier("hard")


func test_super_hard_changes_aggro_and_timing_only():
	await check_tier("super-hard")


func test_a_change_applies_to_living_enemies():
	duel()
	await until_signal(events, "attack_finished")
	brain.get_director().difficulty = "super-hard"
	await until_signal(events, "strike_started", 2)
	check_near(telegraph(0), 0.7, 1.1 * TICK, "the first telegraph")
	check_near(telegraph(1), 0.49, 1.1 * TICK, "the second")


func test_with_none_set_the_session_manager_is_asked():
	var sessions := Sessions.new()
	sessions.name = "SessionManager"
	get_tree().root.add_child(sessions)
	duel()
	await until_signal(events, "attack_finished")
	sessions.session.difficulty = "hard"
	await until_signal(events, "attack_finished", 2)
	brain.get_director().difficulty = "normal"
	await until_signal(events, "strike_started", 3)
	for attack in 3:
		check_near(telegraph(attack), [0.49, 0.595, 0.7][attack], 1.1 * TICK, "a telegraph")


func test_an_unknown_difficulty_warns_once_and_is_normal():
	expect_warning("nightmare")
	duel()
	brain.get_director().difficulty = "nightmare"
	await until_signal(events, "strike_started")
	check_near(telegraph(), 0.7, 1.1 * TICK, "the telegraph")
