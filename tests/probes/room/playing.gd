extends "res://tests/harness/room_probe.gd"

const ROOTED := {"fsm": {"stationary": true}, "attacks": [{"id": "swing", "hit_reach": 3}]}


func test_every_attack_of_the_bestiary_hits_on_the_tick_that_its_lane_shows():
	time_limit = 600
	await open_room(bestiary())
	for id in EnemyAttackRegistry.get_enemy_ids():
		await press(id)
		check(arena.brain.get_parent().has_node("Model"), id + " has its model")
		check_layout(id)
		for row in room.workshop.sheet.lanes.size():
			var lane: Dictionary = room.workshop.sheet.lanes[row]
			if not lane.berserk_only:
				var what := "the tick of %s's %s" % [id, lane.id]
				check_eq(await tick_of_hit(row), lane.record.get("hit_tick"), what)
		await press("Archetypes")


func test_scrubbing_poses_the_rig_both_ways():
	await open_bestiary("lizard")
	var track := find("Lane0/Track")
	var player: AnimationPlayer = arena.find_children("", "AnimationPlayer", true, false)[0]
	lines.clear()
	for time in [1.0, 1.5, 0.9]:
		await drag(track, [Vector2(track.x_of(0.3), 28), Vector2(track.x_of(time), 28)])
		await seconds(0.2)
		check_eq(player.current_animation, "atk", "the clip")
		check_near(player.current_animation_position, time - 0.7, 0.002, "its time")
		check_near(track.playhead, time, 0.002, "the playhead")
	check_eq(lines, [], "what scrubbing has logged")
	await enter("animation_speed", "2")
	check_near(player.current_animation_position, 0.4, 0.002, "the pose after an edit")


func test_pause_step_and_slow_motion():
	await open_one(ROOTED)
	await press("Lane0/Play")
	await press("Pause")
	var time: float = arena.playhead
	await seconds(0.5)
	await press("Step")
	await tap(KEY_PERIOD)
	check_near(arena.playhead - time, 2 / 60.0, 1e-6, "the time of two steps")
	await pick("Speed", "25%")
	await tap(KEY_P)
	await ticks(1)
	time = arena.playhead
	await seconds(1)
	check_near(arena.playhead - time, 0.25, 1e-6, "the time of a slow second")


func test_the_keys_walk_force_dodge_and_strike():
	await open_one(ROOTED)
	arena.brain.can_attack = false
	hold(KEY_A, true)
	await seconds(2)
	hold(KEY_A, false)
	check(not find("Autopilot").button_pressed, "a key takes over from the autopilot")
	check_near(arena.dummy.position.distance_to(arena.brain.get_parent().position), 1, 0.05, "gap")
	await tap(KEY_J)
	check_eq(arena.brain.get_health(), 90, "its health")
	await seconds(1)

	await tap(KEY_1)
	await until(func(): return arena.playhead > 0.9)
	hold(KEY_SPACE, true)
	hold(KEY_SPACE, false)
	await logged("swing is dodged on tick 59")


func test_typing_does_not_play():
	await open_one(ROOTED)
	await press("id/Entry")
	for key in [KEY_W, KEY_J, KEY_P]:
		hold(key, true, key)
		await settle()
		hold(key, false)
	check(find("Autopilot").button_pressed and not arena.is_paused, "the fight is as it was")


func test_the_log_tells_of_knockdowns_and_vulnerability():
	var slam := {"knockdown": true, "recovery_clip": "rest", "recovery_vulnerable_mult": 2.5}
	await open_one({"attacks": [slam]})
	await press("Lane0/Play")
	await logged("knockdown")
	await logged("takes ×2.5")
	await logged("no longer vulnerable")
	check("knockdown" in find("Log").get_parsed_text(), "it is on the screen")


func test_playing_a_berserk_only_lane_sets_the_enemy_off():
	await open_bestiary("korse")
	var lanes: Array = room.workshop.sheet.lanes
	var row := lanes.find_custom(func(lane): return lane.berserk_only)
	var deaths := record(arena.brain, ["died"])
	await press("Lane%d/Play" % row)
	await logged(lanes[row].id + " hits")
	await until_signal(deaths, "died")
	await until(func(): return arena.brain.get_health() > 0, 5, "a new fight")


func test_the_seed_box_gives_the_keys_back():
	await open_one(ROOTED)
	var box := find("Seed")
	await drag(box, [Vector2(box.size.x - 5, 5)])
	await tap(KEY_P)
	check(arena.luck == 2 and arena.is_paused, "the seed is raised, and P pauses")


func test_a_seed_repeats_the_autopilots_fight_and_another_does_not():
	await open_bestiary("lizard")
	var fights := []
	for luck in [2, 3, 2]:
		find("Seed").value = luck
		lines.clear()
		await seconds(25)
		fights.append(lines.duplicate())
	check(fights[0] == fights[2] and fights[0] != fights[1], "the logs: %s" % [fights])
	for part in ["hits for", "is dodged", "you hit it"]:
		check(part in str(fights), part)


func test_the_dummy_is_hit_just_inside_the_drawn_arc_and_missed_just_outside():
	await open_one(ROOTED)
	var track := find("Lane0/Track")
	for case in [[1, -0.01, true], [1, 0.01, false], [0, -0.01, true], [0, 0.01, false]]:
		await drag(track, [Vector2(track.x_of(0.85), 28)])
		var mesh: Mesh = arena.director.get_node("DebugDraw/Arcs").mesh
		var corners: PackedVector3Array = mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
		var apex := corners[0]
		var flank := corners[2] - apex
		var reach := flank.length() + arena.dummy.collision_radius as float
		# At the rim the dummy's edge counts, and at a flank its centre.
		var at_rim: Vector3 = Vector3.RIGHT * (reach + case[1])
		var at_flank: Vector3 = flank * 0.7 + Vector3(0, 0, signf(flank.z) * case[1])
		arena.dummy.position = apex + (at_rim if case[0] else at_flank)
		lines.clear()
		await tap(KEY_P)
		await seconds(0.8)
		check_eq("swing misses" in str(lines), not case[2], "a miss at %s" % [case])
		check_eq("hits for" in str(lines), case[2], "a hit at %s" % [case])


func test_every_page_fits_every_size_of_window():
	await open_room(bestiary())
	for size in [Vector2i(1920, 1080), Vector2i(1024, 600), Vector2i(1280, 720)]:
		get_window().size = size
		await settle()
		check_layout("the index at %s" % size)
		await press("mother")
		for page in ["Enemy", "Archetype", "Table", "Problems", "Attack"]:
			await press(page)
			check_layout("%s at %s" % [page, size])
		await press("Archetypes")


func test_a_whole_enemy_scene_lends_its_rig_and_its_clip_names():
	var own := Build.enemy(Vector3.ZERO, {}, {"Take 003": 2.0})
	own.clips = {"atk": "Take 003"}
	var body := own.get_parent()
	for node in body.find_children("", "Node", true, false):
		node.owner = body
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	DirAccess.make_dir_absolute(scratch_folder + "/one")
	ResourceSaver.save(scene, scratch_folder + "/one/enemy.tscn")
	await open_room({"enemies": {"one": {"attacks": [{"windup_frac": 0.51}]}}}, "", scratch_folder)
	await press("one")
	check_eq(arena.find_children("", "EnemyBrain", true, false).size(), 1, "brains")
	check_eq(await tick_of_hit(0), 104, "the tick, on a clip of 2 s")


func test_the_autopilot_keeps_every_enemy_attacking():
	await open_room(bestiary())
	arena.director.debug_draw = false
	for id in EnemyAttackRegistry.get_enemy_ids():
		room.open_enemy(id)
		var attacks := record(arena.brain, ["attack_started"])
		for _tick in 30 * 60:
			arena.step_once()
		check_between(attacks.count("attack_started"), 4, INF, id + "'s attacks in 30 s")
