extends "res://tests/harness/probe.gd"
## The demo's boss: whole under its autopilot, and one attack at a time against keys.

const Keys := preload("support/keys.gd")
const ARENA_RADIUS := 9.7

var fight: Node
var knight: Node
var boss: EnemyBrain
var body: Node3D
var events: Recorder


func before_each():
	fight = load("res://boss/boss.tscn").instantiate()
	fight.fight_seed = 1
	add(fight)
	knight = fight.knight
	boss = fight.boss
	body = boss.get_parent()
	events = record(boss)


func test_the_autopilot_wins_and_meets_everything_that_the_boss_has():
	time_limit = 250
	var outcome := record(fight, ["finished"])
	var seen := {}
	var bearings := {}
	var note_damage := func(amount):
		if boss.get_state() == EnemyBrain.HURT and amount > knight.SWORD_DAMAGE:
			seen["punished"] = true
	boss.damaged.connect(note_damage)
	var is_over := func():
		if knight.holder:
			seen["held"] = true
		if knight.position.slide(Vector3.UP).length() > ARENA_RADIUS or knight.position.y < 0.5:
			seen["strayed"] = true
		for shot in fight.director.get_shots():
			var away: Vector3 = (knight.position - shot.position).slide(Vector3.UP)
			if shot.shape == "shockwave" and absf(away.length() - shot.radius) < 0.2:
				seen.merge({"jumped": true} if knight.position.y > 1.4 else {})
			elif shot.shape == "beam":
				var along: Vector3 = shot.end - shot.position
				if along.angle_to(bearings.get_or_add(shot.id, along)) > 2:
					seen["swept_" + shot.technique] = true
		return outcome.count("finished") > 0
	await until(is_over, 240, "the end")
	check_eq(outcome.args("finished"), [true], "the outcome")
	var expected := ["held", "jumped", "punished", "swept_beam", "swept_wheel"]
	seen.sort()
	check_eq(seen.keys(), expected, "what was seen")
	check_eq(firsts("boss_phase_changed"), ["iron", "furnace"], "the phases that it left")
	var started := firsts("attack_started")
	check("swing backswing smash" in " ".join(started), "the combo")
	for attack in ["slag", "pounce"]:
		check(attack in started, "it used " + attack)
	check(events.count("summoned") >= 3, "summons")
	check_eq(firsts("part_broken"), ["claw"])
	check("grab" not in started.slice(started.find("recoil")), "no grab without the claw")
	await seconds(0.1)
	check(not get_tree().has_group("enemies"), "its summons die with it")


func test_the_table_is_clean_and_the_only_script_on_the_boss_plays_cues():
	check_eq(EnemyAttackRegistry.get_diagnostics(), [], "the table's faults")
	var scripts := []
	for scene in ["forgemaster", "cinder"]:
		var fighter: Node = load("res://boss/%s.tscn" % scene).instantiate()
		for node in fighter.find_children("*") + [fighter]:
			if node.get_script():
				scripts.append(node.get_script().resource_path)
		fighter.free()
	check_eq(scripts, ["res://boss/cues.gd"])


func test_the_bar_marks_where_each_phase_begins():
	await square_up()
	var marks: PackedFloat32Array = fight.get_node("Interface/HealthBar").get_marks()
	check_eq(marks.size(), 2, "marks")
	for mark in marks:
		boss.set_health(roundi(mark * boss.get_max_health()) + 1)
		var before := boss.get_boss_phase()
		boss.set_health(boss.get_health() - 1)
		check(boss.get_boss_phase() != before, "a phase begins at %s" % mark)
		boss.cancel_attack()


func test_the_arena_stands_alone():
	fight.free()
	var arena: Node = add(load("res://boss/arenas/forge.tscn").instantiate())
	check_eq(arena.find_children("*", "CharacterBody3D"), [], "characters in it")
	var target := add_target(Vector3(3, 0, 0))
	var brain := add_enemy("", Vector3(-3, 1, 0))
	await until_signal(record(brain), "hit_landed")
	check_near(brain.get_parent().position.y, target.position.y, 0.05, "it stands on the floor")


func test_the_combo_follows_a_knight_who_circles_it():
	await square_up()
	boss.start_attack("swing")
	var circle := func():
		knight.restore()
		var away: Vector3 = (knight.position - body.position).slide(Vector3.UP).normalized()
		knight.position = body.position + away.rotated(Vector3.UP, 0.012) * 3 + Vector3.UP * 0.85
		return events.count("attack_finished") == 3
	await until(circle, 6, "three blows")
	check_eq(hits(), ["swing", "backswing", "smash"])
	check(body.rotation.y > 1.8, "it has turned by %s" % body.rotation.y)


func test_a_shockwave_is_jumped_and_not_rolled_through():
	await square_up(5)
	var rolls := []
	fight.director.hit_handler = func(_brain, _target, _hit):
		rolls.append(knight._action == knight.Action.DODGE and knight._elapsed < 0.2)
	for key in [KEY_I, KEY_SPACE]:
		events.clear()
		boss.start_attack("stomp")
		var is_near := func(shot): return shot.radius > 3
		await until(func(): return fight.director.get_shots().any(is_near), 4, "the wave")
		Keys.press(key, true)
		await ticks(3)
		Keys.press(key, false)
		await until_signal(events, "shot_ended")
		check_eq(hits(), [] if key == KEY_I else ["stomp"], OS.get_keycode_string(key))
	check_eq(rolls, [true], "whether each hit came in a roll's i-frames")


func test_it_leaps_to_the_side_of_the_arena_as_its_furnace_opens():
	await square_up()
	boss.set_boss_phase("furnace")
	await until(func(): return boss.get_attack_id() == "beam", 6, "the beam")
	check_near(body.position.x, -5, 0.2)


func test_a_beam_sweeps_on_to_a_knight_who_was_not_in_its_way():
	await square_up(6)
	boss.start_attack("beam")
	await until(func(): return fight.director.get_shots().any(func(shot): return shot.armed))
	await seconds(0.5)
	check_eq(hits(), [], "hits early in the sweep")
	await seconds(1)
	check_eq(hits(), ["beam"])


func test_a_grab_lifts_the_knight_who_can_do_nothing_and_then_throws_it_down():
	await square_up()
	boss.start_attack("grab")
	await until(func(): return knight.holder == body, 3, "the grab")
	Keys.press(KEY_J, true)
	await seconds(0.9)
	Keys.press(KEY_J, false)
	check(knight.position.y > 3, "it is lifted to %s" % knight.position.y)
	check_eq(boss.get_health(), boss.get_max_health(), "the boss's health")
	await until_signal(events, "attack_finished")
	check_eq([knight.holder, knight.health], [null, knight.MAX_HEALTH - 30])
	check(knight.is_on_floor(), "it is back on the floor")


func test_a_boss_that_dies_lets_go():
	await square_up()
	boss.start_attack("grab")
	await until(func(): return knight.position.y > 3, 4, "the lift")
	boss.kill()
	await seconds(1)
	check_eq([knight.holder, knight.is_on_floor()], [null, true])


func test_only_blows_on_its_side_break_the_claw_which_ends_its_grabs():
	await square_up()
	var full := boss.get_part_health("claw")
	boss.time_scale = 0
	for side in [-1, 1]:
		knight.position = body.position + Vector3(1.4 * side, 0.85, 2.3)
		knight.strike()
		await seconds(0.5)
		check_eq(full - boss.get_part_health("claw"), 20 if side > 0 else 0, "side %d" % side)
	check_eq(events.count("damaged"), 2, "blows")
	boss.time_scale = 1
	boss.take_hit(full, Vector3.ZERO, {"part": "claw"})
	boss.autonomous = true
	var is_done := func():
		knight.restore()
		return events.count("attack_started") > 20
	await until(is_done, 50, "twenty attacks")
	check("grab" not in firsts("attack_started"), "it has not grabbed")
	var skeleton: Skeleton3D = body.find_child("Skeleton3D")
	check(skeleton.get_bone_pose_scale(skeleton.find_bone("claw")).x < 0.1, "the claw is gone")


## Gives the knight to the keys, this far in front of a boss that starts no attack by itself.
func square_up(metres := 3.0):
	fight.hand_over(false)
	boss.autonomous = false
	knight.position = body.position + Vector3(0, 0.85, metres)
	await seconds(0.2)


func firsts(signal_name: String) -> Array:
	return events.all(signal_name).map(func(event): return event.args[0])


func hits() -> Array:
	return events.all("hit_landed").map(func(event): return event.args[1].attack_id)
