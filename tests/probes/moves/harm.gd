extends "support/fight.gd"
## Hits on an enemy: their details, and its guard, poise, parts and phases.

const PARTS := {"head": {"damage_mult": 2}, "tail": {"health": 15, "bone": "Tail"}}
const PHASES := [{"id": "calm"}, {"id": "furious", "hp_frac": 0.5, "enter": "roar"}]
const WITH_ROAR := [{"id": "swing"}, {"id": "roar", "kind": "none", "opener": false}]


func test_health_changed_tells_of_every_cause():
	await fight()
	brain.take_hit(10)
	brain.set_health(150)
	brain.kill()
	brain.reset()
	var told := events.all("health_changed").map(func(event): return event.args)
	check_eq(told, [[90, 100], [150, 150], [0, 150], [100, 100]])
	check_eq(events.names().slice(0, 2), ["damaged", "health_changed"])


func test_a_guard_blocks_what_comes_from_the_front():
	await fight({"guard": {"damage_mult": 0.2}, "parts": PARTS})
	check_eq(brain.take_hit(10, Vector3.ZERO, {"source": target, "part": "tail"}), 2)
	check_eq(
		events.args("guarded"), [{"damage": 10.0, "taken": 2, "source": target, "part": "tail"}]
	)
	check_eq(brain.take_hit(10, Vector3.FORWARD), 2, "by its knockback")
	check_eq(events.args("guarded", 1)[0].source, null)
	target.position.z = -1.5
	check_eq(brain.take_hit(10, Vector3.FORWARD, {"source": target}), 10, "from behind")
	check_eq(events.count("guarded"), 2)


func test_an_unblockable_hit_passes_a_guard():
	await fight({"guard": {}})
	check_eq(brain.take_hit(10, Vector3.ZERO, {"source": target, "unblockable": true}), 10)


func test_a_sword_counts_as_its_bearer_and_a_bullet_as_no_one():
	await fight({"guard": {}})
	var sword := Area3D.new()
	target.add_child(sword)
	sword.global_position = Vector3(0, 1, -0.3)
	check_eq(brain.take_hit(10, Vector3.ZERO, {"source": sword}), 0, "a tip that is past it")
	var bullet := add(Area3D.new())
	bullet.position = Vector3(0, 1, 0.6)
	check_eq(brain.take_hit(10, Vector3.ZERO, {"source": bullet}), 0, "a bullet in front")
	check_eq(events.all("guarded").map(func(it): return it.args[0].source), [target, null])
	await ticks(2)
	check_eq(brain.get_target(), target)


func test_poise_breaks_when_it_is_used_up():
	await fight({"poise": {"max": 30}})
	check_eq(brain.get_poise(), 30.0)
	brain.start_attack()
	await until_signal(events, "window_opened")
	brain.take_hit(10)
	brain.take_hit(10, Vector3.ZERO, {"poise": 1})
	check_eq([brain.get_poise(), brain.get_state()], [19.0, EnemyBrain.ATTACKING])
	events.clear()
	brain.take_hit(1, Vector3.ZERO, {"poise": 19})
	var told := ["damaged", "health_changed", "poise_broken", "window_closed", "attack_cancelled"]
	check_eq(events.names([]), told + ["state_changed"])
	check_eq([brain.get_poise(), brain.get_state()], [30.0, EnemyBrain.HURT])


func test_an_enemy_with_none_of_it_has_plain_answers():
	await fight()
	check_eq([brain.get_poise(), brain.get_boss_phase(), brain.notify("hello")], [0.0, "", false])


func test_a_part_multiplies_damage_and_breaks_once():
	await fight({"parts": PARTS})
	check_eq(brain.take_hit(10, Vector3.ZERO, {"part": "head"}), 20)
	check_eq([brain.get_part_health("head"), brain.get_part_health("tail")], [-1, 15])
	for _hit in 3:
		brain.take_hit(10, Vector3.ZERO, {&"part": &"tail"})
	check_eq([brain.get_part_health("tail"), events.count("part_broken")], [0, 1])
	check_eq(events.args("part_broken"), ["tail"])


func test_a_source_beside_a_parts_bone_strikes_that_part():
	await fight({"parts": PARTS})
	var arrow := add(Node3D.new())
	for case in [[Vector3(0, 1, -0.3), 15], [Vector3(0, 1, -1.2), 10]]:
		arrow.position = case[0]
		brain.take_hit(5, Vector3.ZERO, {"source": arrow})
		check_eq(brain.get_part_health("tail"), case[1])
	brain.take_hit(5, Vector3.ZERO, {"source": arrow, "part": "head"})
	check_eq(brain.get_part_health("tail"), 10, "a part that is named comes first")


func test_a_hurtbox_on_a_bone_is_that_part():
	use_table({"foe": {"parts": {"arm": {"health": 50, "bone": "sword"}}, "guard": {}}})
	brain = add_enemy("foe", Vector3.ZERO, {}, {})
	var model: Node3D = load("res://models/duelist.glb").instantiate()
	brain.add_sibling(model)
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = "sword"
	model.find_children("", "Skeleton3D")[0].add_child(attachment)
	var hurtbox := Area3D.new()
	attachment.add_child(hurtbox)
	hurtbox.global_position = Vector3(0, 1, 3)
	check_eq(brain.take_hit(5, Vector3.ZERO, {"source": hurtbox}), 5, "it gives no direction")
	check_eq(brain.get_part_health("arm"), 45)


func test_stagger_with_a_duration_passes_armour_and_can_stagger():
	await fight({"attacks": [{"armor": [0, 1]}], "poise": {"max": 1000}})
	brain.can_stagger = false
	brain.start_attack()
	brain.stagger()
	check_eq(brain.get_state(), EnemyBrain.ATTACKING)
	brain.stagger(Vector3.ZERO, 2.0, "kneel")
	check_eq([brain.get_state(), shown_clip(), brain.get_health()], [EnemyBrain.HURT, "kneel", 100])
	await seconds(1.9)
	check_eq(brain.get_state(), EnemyBrain.HURT)
	await seconds(0.2)
	check(brain.get_state() != EnemyBrain.HURT, "it is over")


func test_notify_starts_a_reaction():
	await fight({"attacks": WITH_ROAR, "reactions": [{"on": "healing", "attack": "roar"}]})
	check_eq([brain.notify("resting"), brain.notify("healing")], [false, true])
	check_eq(events.args("attack_started"), ["roar"])


func test_health_leads_to_the_next_boss_phase():
	await fight({"attacks": WITH_ROAR, "phases": PHASES})
	check_eq(brain.get_boss_phase(), "calm")
	brain.take_hit(50)
	check_eq([brain.get_boss_phase(), brain.get_attack_id()], ["furious", "roar"])
	check_eq(events.args("boss_phase_changed"), ["calm", "furious"])


func test_set_boss_phase():
	await fight({"attacks": WITH_ROAR, "phases": PHASES})
	check_eq([brain.set_boss_phase("furious"), brain.get_attack_id()], [true, "roar"])
	check_eq([brain.set_boss_phase("furious"), events.count("boss_phase_changed")], [true, 1])
	brain.kill()
	check_eq([brain.set_boss_phase("calm"), brain.get_boss_phase()], [false, "furious"])


func test_questions_need_no_tree():
	use_table({"foe": {"poise": {"max": 7}, "parts": PARTS, "phases": [{"id": "calm"}]}})
	var loose := Build.enemy(Vector3.ZERO, {"id": "foe"}, {})
	check_eq([loose.get_poise(), loose.get_part_health("tail")], [7.0, 15])
	check_eq(loose.get_boss_phase(), "calm")
	loose.get_parent().free()


func test_each_unknown_name_gets_one_warning():
	await fight({"attacks": WITH_ROAR, "parts": PARTS, "phases": PHASES})
	expect_warning('take_hit(): the enemy "foe" has no part "haed": did you mean "head"?')
	expect_warning('get_part_health(): the enemy "foe" has no part "wing": use one of "head"')
	expect_warning('set_boss_phase(): the enemy "foe" has no phase "Furios": did you mean')
	expect_warning('play_action(): the enemy "foe" has no clip "chear": did you mean "cheer"?')
	expect_warning('stagger(): the enemy "foe" has no clip "knee": did you mean "kneel"?')
	expect_warning("stagger() ignored its duration")
	for _time in 2:
		check_eq(brain.take_hit(1, Vector3.ZERO, {"part": "haed"}), 1)
		check_eq(brain.get_part_health("wing"), -1)
		check_eq([brain.set_boss_phase("Furios"), brain.play_action("chear")], [false, false])
		brain.stagger(Vector3.ZERO, -1, "knee")
		check_eq([brain.get_state(), shown_clip()], [EnemyBrain.HURT, "dmg"])


func test_each_bad_detail_gets_one_warning_and_the_hit_lands():
	await fight()
	expect_warning('"sorce": did you mean "source"?')
	expect_warning('"source": make it a Node, not this Vector3')
	expect_warning('"part": make it a String, not this int')
	expect_warning('"poise": make it a number that is 0 or more')
	expect_warning('"unblockable": make it true or false, not this String')
	var bad := {"sorce": target, "source": Vector3.ONE, "part": 1, "poise": NAN, "unblockable": "y"}
	check_eq([brain.take_hit(1, Vector3.ZERO, bad), brain.take_hit(1, Vector3.ZERO, bad)], [1, 1])


func test_typed_details_nulls_and_a_freed_source_are_no_fault():
	await fight()
	var details: Dictionary[String, Variant] = {"source": Node3D.new(), "part": null}
	details.source.free()
	check_eq(brain.take_hit(1, Vector3.ZERO, details), 1)


func test_the_new_signals_do_not_nest():
	await fight({"poise": {"max": 5}})
	brain.poise_broken.connect(func(): brain.set_health(1))
	var later := record(brain)
	brain.take_hit(10)
	check_eq(later.names(), ["damaged", "health_changed", "poise_broken", "health_changed"])


## Every enemy here has a node for the part `tail`.
func add_enemy(id := "", at := Vector3.ZERO, stats := {}, clips := CLIPS) -> Node:
	var made := super(id, at, stats, clips)
	var tail := Marker3D.new()
	tail.name = "Tail"
	tail.position = Vector3(0, 1, -1)
	made.add_sibling(tail)
	return made
