extends "res://tests/harness/probe_2d.gd"
## Sprites and AnimationPlayers follow the guard's clock.

var method_keys := 0


func before_each():
	add_slab()


func note_method_key():
	method_keys += 1


## Swaps the sprite for an AnimationPlayer whose looping `swing` moves a Sprite2D from y = 0 to 8.
func animate(guard: EnemyBrain2D) -> Sprite2D:
	sprite(guard).free()
	var figure := Sprite2D.new()
	figure.name = "Figure"
	var swing := Animation.new()
	swing.length = 0.8
	swing.loop_mode = Animation.LOOP_LINEAR
	swing.track_set_path(swing.add_track(Animation.TYPE_VALUE), "Figure:position:y")
	swing.track_insert_key(0, 0.0, 0.0)
	swing.track_insert_key(0, 0.8, 8.0)
	swing.track_set_path(swing.add_track(Animation.TYPE_METHOD), "..")
	swing.track_insert_key(1, 0.35, {"method": "note_method_key", "args": []})
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("swing", swing)
	guard.add_sibling(figure)
	guard.add_sibling(player)
	guard.clips = {"attack": "swing"}
	return figure


func test_an_animation_player_shows_each_swing_from_its_start():
	var guard := add_guard(0, 0, {"facing": -1, "overrides": {"attack_cooldown": 0}})
	var figure := animate(guard)
	var shown := []
	add_player(-1).hurt.connect(func(): shown.append(snappedf(figure.position.y, 0.1)))
	await until_signal(record(guard), "attack_finished", 2)
	check_eq(shown, [3.0, 3.0], "the frames at the hits")
	check_eq(method_keys, 2, "method keys fired")
	check(figure.flip_h, "the figure is mirrored")


func test_the_sprite_is_mirrored_as_the_guard_turns():
	for case in [[1, false, false], [-1, false, true], [1, true, true], [-1, true, false]]:
		var guard := add_guard(0, 0, {"facing": case[0], "art_faces_left": case[1]})
		await ticks(2)
		check_eq([sprite(guard).flip_h, sprite(guard).animation], [case[2], &"walk"], "the picture")


func test_one_frame_hits_at_any_tick_rate_and_speed_scale():
	var player := add_player(1)
	for case in [[10, 3.0], [30, 0.5], [60, 1.0], [240, 3.0]]:
		Engine.physics_ticks_per_second = case[0]
		var guard := add_guard(0, 0, {"overrides": {"attacks": [{"active_frames": [4, 4]}]}})
		sprite(guard).speed_scale = case[1]
		var log := record(guard)
		var frames := []
		guard.hit_landed.connect(func(_target, _hit): frames.append(sprite(guard).frame))
		await until_signal(log, "attack_finished", 2)
		check_eq(frames, [4, 4], "the frames at the hits")
		var windup := log.tick("hit_landed") - log.tick("attack_started")
		check_near(windup, 0.4 / case[1] * case[0], 1, "ticks of windup")
		guard.get_parent().free()
	check_eq(player.hits.size(), 8, "hits")


func test_with_a_missing_clip_or_no_art_it_still_strikes():
	expect_warning('has no animation "lunge"')
	var guards := [add_guard(0, 0, {"overrides": {"attacks": [{"clip": "lunge"}]}}), add_guard()]
	sprite(guards[1]).free()
	add_player(1)
	for log in guards.map(record):
		await until_signal(log, "hit_landed", 3)


func test_debug_draw_adds_no_child_that_the_game_sees():
	var guard := add_guard()
	var body := guard.get_parent()
	guard.get_director().debug_draw = true
	await ticks(3)
	check_eq([body.get_child_count(), body.get_child_count(true)], [3, 4], "children")
	guard.free()
	await ticks(2)
	check_eq(body.get_child_count(true), 2, "children once the brain is gone")
