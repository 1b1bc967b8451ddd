extends "support/fight.gd"
## Hits that follow a bone, root motion, and the clips of guards, breaks and actions.

const Rigs := preload("../rigs/support/rigs.gd")
const Duelist := preload("res://models/duelist.glb")
const TRAVEL := Vector3(0, 0, 3)
const CLIPPED := {"guard": {"clip": "block"}, "poise": {"max": 15, "break_clip": "kneel"}}

var _model: Node3D


func test_a_bone_hit_touches_just_those_whom_the_shown_blade_passes():
	var hit := {"shape": "bone", "bone": "sword", "reach": 1.15, "width": 0.1}
	var row := {"clip": "cut", "kind": "none", "events": [{"at": 0, "until": 1, "hit": hit}]}
	row.aim = "target"
	await _with_model(row, Duelist.instantiate())
	brain.time_scale = 0.2
	var posts := _add_posts()
	var nearest := posts.map(func(_post): return INF)
	brain.start_attack()
	await until_signal(events, "window_opened")
	while brain.get_phase() == "active":
		var blade := body.global_transform * Rigs.bone_in_body(_model, "sword")
		for index in posts.size():
			nearest[index] = minf(nearest[index], _gap(blade, posts[index].position))
		await ticks(1)
	var struck := events.all("hit_landed").map(func(event): return event.args[0])
	check_between(struck.size(), 5, posts.size() / 2.0, "the posts that were struck")
	for index in posts.size():
		if posts[index] in struck:
			check_between(nearest[index], 0, 0.2, "the gap to one that was struck")
		else:
			check_between(
				nearest[index], 0.05, INF, "the gap to %s, which was spared" % posts[index].position
			)


func test_root_motion_moves_the_body_and_holds_the_bone_over_it():
	await _with_model({"kind": "none", "root_motion": true}, Rigs.skeleton_model(TRAVEL))
	brain.start_attack()
	await until(func(): return body.position.z > 1.5)
	check_near(Rigs.bone_in_body(_model).origin, Vector3.UP, 0.001, "the hips")
	await until_signal(events, "attack_finished")
	check_near(body.position, TRAVEL, 0.02)


func test_a_bone_hit_travels_with_root_motion_just_once():
	var hit := {"at": 0.9, "until": 1, "hit": {"shape": "bone", "bone": "hips", "reach": 0.2}}
	for has_track in [false, true]:
		var model := Rigs.skeleton_model(TRAVEL)
		if has_track:
			model.get_node("AnimationPlayer").root_motion_track = "Armature/Skeleton3D:hips"
		await _with_model({"kind": "none", "root_motion": true, "events": [hit]}, model)
		var posts := [0.1, 2.9, 5.7].map(func(z): return _add_post(Vector3(0.6, 0, z), 0.45))
		brain.target = _add_post(Vector3(0, 0, 20), 0.1)
		body.get_child(0).shape.radius = 0.1
		brain.enemy_data.collision_radius = 0.1
		brain.refresh()
		await attack()
		check_eq(events.all("hit_landed").map(func(event): return event.args[0]), [posts[1]])
		for child in get_children():
			child.free()


func test_a_reloaded_table_takes_root_motion_away_and_gives_it():
	await _with_model({"kind": "none", "root_motion": true}, Rigs.skeleton_model(TRAVEL))
	use_table({"foe": {"attacks": [{"kind": "none"}]}})
	await ticks(2)
	brain.start_attack()
	await until(func(): return Rigs.bone_in_body(_model).origin.z > 1.5)
	await until_signal(events, "attack_finished")
	check_near(body.position, Vector3.ZERO, 0.01)
	use_table({"foe": {"attacks": [{"kind": "none", "root_motion": true}]}})
	await ticks(2)
	await attack()
	check_near(body.position, TRAVEL, 0.02)


func test_a_bone_that_the_rig_lacks_gets_one_warning_and_an_arc():
	expect_warning('bone "swrod", which its rig lacks, so an arc stands in')
	var hit := {"at": 0.5, "hit": {"shape": "bone", "bone": "swrod"}}
	var row := {"clip": "cut", "kind": "none", "events": [hit]}
	await _with_model(row, Duelist.instantiate())
	check_eq(log_watcher.count('did you mean "sword"?'), 1)
	brain.refresh()
	target = add_player(Vector3(0, 0, 1.5))
	await attack()
	check_eq(target.hits.size(), 1)


func test_a_guards_clip_and_a_breaks_that_the_rig_lacks_get_one_warning_each():
	expect_warning('no clip for its guard.clip "blok"')
	expect_warning('no clip for its poise.break_clip "stagar"')
	await fight({"guard": {"clip": "blok"}, "poise": {"max": 3, "break_clip": "stagar"}})
	for _hit in 6:
		brain.take_hit(1, Vector3.ZERO, {"source": target})
	check_eq([events.count("guarded"), events.count("poise_broken")], [3, 2])


func test_a_parts_bone_that_the_rig_lacks_gets_one_warning():
	expect_warning('The part "tail" of the enemy "foe" names the bone "tip"')
	await fight({"parts": {"tail": {"bone": "tip"}}})
	check_eq(brain.take_hit(1, Vector3.ZERO, {"source": target}), 1)


func test_guard_break_and_action_clips_play():
	await fight(CLIPPED)
	await _check_clips(shown_clip)


func test_they_play_through_an_animation_tree():
	await fight(CLIPPED)
	var tree := Rigs.add_tree(animation_player(), Rigs.machine(CLIPS.merged(MORE_CLIPS).keys()))
	brain.refresh()
	animation_player().stop()
	await _check_clips(func(): return tree["parameters/playback"].get_current_node())


func test_they_play_when_the_game_leads():
	await fight(CLIPPED)
	brain.autonomous = false
	await _check_clips(shown_clip)


func _check_clips(shown: Callable):
	await ticks(2)
	check(brain.play_action("cheer"), "the action starts")
	await _check_clip(shown, "cheer")
	brain.take_hit(10, Vector3.ZERO, {"source": target})
	await _check_clip(shown, "block")
	brain.take_hit(10, Vector3.ZERO, {"source": target})
	check(not brain.play_action("cheer"), "no action breaks a stagger")
	await _check_clip(shown, "kneel")


func _check_clip(shown: Callable, clip: String):
	await seconds(0.2)
	check_eq(shown.call(), clip)
	check_near(shown_share() * MORE_CLIPS[clip], 0.2, 2 * TICK, "the seconds shown of " + clip)
	await seconds(1)
	check(shown.call() != clip, clip + " is over")


func _with_model(row: Dictionary, model: Node3D):
	use_table({"foe": {"attacks": [row]}})
	add_floor()
	_model = model
	brain = add_enemy("foe", Vector3.ZERO, {}, {})
	brain.add_sibling(model)
	brain.autonomous = false
	body = brain.get_parent()
	events = record(brain)
	await ticks(2)


## Thin targets all round the enemy.
func _add_posts() -> Array:
	brain.target = _add_post(Vector3(0, 0, 20), 0.1)
	var posts := []
	for x in range(-7, 8):
		for z in range(-7, 8):
			posts.append(_add_post(Vector3(x, 0, z) * 0.35, 0.1))
	return posts


func _add_post(at: Vector3, radius: float) -> Node3D:
	var post := Post.new()
	post.position = at
	post.collision_radius = radius
	post.add_to_group("player")
	return add(post)


## From the blade to the axis of a post.
func _gap(blade: Transform3D, foot: Vector3) -> float:
	var ends := Geometry3D.get_closest_points_between_segments(
		blade.origin,
		blade.origin + blade.basis.y.normalized() * 1.15,
		foot,
		foot + Vector3.UP * 1.8
	)
	return ends[0].distance_to(ends[1])


class Post:
	extends Node3D
	var collision_radius := 0.1
