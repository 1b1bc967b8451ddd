extends "support/rigged.gd"
## Crossfades, turns and the telegraph. `VERBOSE=1` shows the figures.

const Rigs := preload("../rigs/support/rigs.gd")
## Those of a crossfade, and one more.
const FADE_TICKS := 19


func test_no_change_of_clip_throws_a_hand_and_no_turn_is_too_fast():
	for preset in WALKERS + ["flyer", "turret"]:
		var sudden := await _brawl(preset, {"fsm": {"blend_time": 0}})
		var smooth := await _brawl(preset, {})
		var excess := _excess(smooth, sudden)
		var turn := _fastest_turn(smooth)
		var limit: float = EnemyAttackRegistry.get_fsm("it").turn_speed_deg
		print(
			(
				"%s: %.3f m, not %.3f; %.1f of %s"
				% [preset, excess, _excess(sudden, sudden), turn, limit]
			)
		)
		check(excess <= 0.1, "a hand of the %s jumps by %s m" % [preset, excess])
		check(_excess(sudden, sudden) > 0.2, "with no blend_time, the %s's does" % preset)
		check_between(turn, 0.9 * limit, 1.01 * limit, "the %s's fastest turn" % preset)


func test_a_state_machine_with_no_transitions_fades_too():
	var jumps := []
	for blend_time in [0.0, 0.3]:
		meet("soldier", 1.5, {"fsm": {"blend_time": blend_time}})
		Rigs.add_tree(animation, Rigs.machine(Array(animation.get_animation_list())))
		await until(func(): return brain.get_phase() == "active")
		var frames := await film(TICK)
		brain.stagger()
		frames += await film(0.2)
		jumps.append(range(1, frames.size()).map(func(it): return _step(frames, it, 1)).max())
	check(jumps[1] < jumps[0] / 2, "the hand's longest steps are %s" % [jumps])


func test_a_telegraph_draws_the_attack_back_and_the_blow_lands_as_it_would_have():
	var films := []
	for winds_up in [true, false]:
		meet("soldier", 1.5)
		var own := {"extends": "soldier", "telegraph": {"winds_up": winds_up}}
		use_table({"it": entry.merged({"archetype": "own"})}, {"archetypes": {"own": own}})
		var events := record(brain)
		await until_signal(events, "attack_started")
		var frames := await film(1.5)
		var since := func(name): return events.tick(name) - events.tick("attack_started")
		var drawn: Vector3 = frames[since.call("strike_started") - 2].hands[1]
		var opened: int = since.call("window_opened")
		films.append([drawn.distance_to(frames[0].hands[1]), opened, frames[opened].hands[1]])
	check(films[0][0] > 0.3 and films[1][0] < 0.1, "only a wind-up moves the hand: %s" % [films])
	check_eq(films[0][1], films[1][1], "the tick of the window")
	check_near(films[0][2], films[1][2], 0.001, "the hand as it opens")


func test_a_model_with_no_clips_glints_through_its_telegraph():
	use_table({"gun": {"archetype": "turret", "attacks": [{}]}})
	add_target(Vector3(0, 0, 6))
	brain = add_enemy("gun", Vector3.ZERO, {}, {})
	var events := record(brain)
	await until_signal(events, "attack_started")
	await ticks(2)
	var star: MultiMeshInstance3D = brain.get_director().find_child("Spikes", true, false)
	check(star.multimesh.visible_instance_count > 0, "it shows")
	await until_signal(events, "strike_started")
	check_eq(star.multimesh.visible_instance_count, 0, "what is left at the strike")


## The player comes round behind it again and again, and it is hit at all sorts of moments.
func _brawl(preset: String, keys: Dictionary) -> Array:
	meet(preset, 7, keys)
	await ticks(2)
	var meddle := func(tick: int):
		if tick % 290 == 289:
			player.position = body.position.slide(Vector3.UP) + Vector3.UP * 0.9 - body.basis.z * 3
		if tick % 211 == 100 or tick == 745:
			brain.stagger()
		if tick == 1400:
			brain.kill()
	return await film(25, meddle)


## The most by which a hand goes farther in a tick of `frames` than in the clips themselves, which
## are as in `unblended`: the new one at that moment, or the old one as it was left.
func _excess(frames: Array, unblended: Array) -> float:
	var most := 0.0
	var left_at := 0
	for index in range(2, frames.size() - 2):
		if _is_change(unblended, index):
			left_at = index
		var own := [index - 1, index, index + 1, index + 2]
		own += [left_at - 1] if index - left_at < FADE_TICKS else []
		own = own.filter(func(it): return it > 0 and not _is_change(unblended, it))
		for hand in hand_bones.size():
			var steps := own.map(func(it): return _step(unblended, it, hand)) + [0.0]
			most = maxf(most, _step(frames, index, hand) - steps.max())
	return most


func _is_change(frames: Array, index: int) -> bool:
	var before: Dictionary = frames[index - 1]
	return frames[index].clip != before.clip or frames[index].time < before.time


func _step(frames: Array, index: int, hand: int) -> float:
	return frames[index].hands[hand].distance_to(frames[index - 1].hands[hand])


## In degrees a second.
func _fastest_turn(frames: Array) -> float:
	var turn := func(it): return frames[it].place.basis.z.angle_to(frames[it - 1].place.basis.z)
	return rad_to_deg(range(1, frames.size()).map(turn).max()) / TICK
