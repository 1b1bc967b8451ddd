extends "res://tests/harness/probe_top_down.gd"
## Sprites, players and trees, in 1, 2, 4 and 8 directions.

const FOUR := {"right": Vector2.RIGHT, "down": Vector2.DOWN, "left": Vector2.LEFT, "up": Vector2.UP}
const EIGHT := ["e", "se", "s", "sw", "w", "nw", "n", "ne"]


func test_a_sprite_walks_and_strikes_in_four_directions():
	var brain := add_foe(Vector2.ZERO, {}, {}, _directed(FOUR.keys()))
	var sprite: AnimatedSprite2D = brain.get_node("../Sprite")
	var player := add_player(Vector2.ZERO)
	for way in FOUR:
		brain.reset()
		player.position = (place_of(brain) + FOUR[way] * 7) * METRE
		await seconds(1)
		check_eq([sprite.animation, sprite.flip_h], [StringName("walk_" + way), false])
		check_near(brain.facing, FOUR[way], 0.05)
		await brain.window_opened
		check_eq([sprite.animation, sprite.frame], [StringName("attack_" + way), 3])
	check_eq(brain.get_parent().rotation, 0.0)


func test_each_count_of_directions_picks_its_own_clips():
	var expected := {8: "walk_nw", 4: "walk_n", 2: "walk_w", 1: "walk_s"}
	add_player(Vector2(-9, -14))
	for count in expected:
		var brain := add_foe(Vector2.ZERO, {}, {"directions": count}, _directed(EIGHT))
		await seconds(1)
		check_eq(brain.get_node("../Sprite").animation, expected[count])
		brain.get_parent().free()


func test_a_missing_side_is_the_other_flipped_about_the_body():
	var brain := add_foe(Vector2.ZERO, {}, {}, _directed(["down", "up", "side"]))
	var sprite: AnimatedSprite2D = brain.get_node("../Sprite")
	sprite.offset.x = 5
	var player := add_player(Vector2(-12, 0))
	await seconds(1)
	check_eq([sprite.animation, sprite.flip_h, sprite.offset.x], [&"walk_side", true, -5.0])
	player.position = Vector2(0, 12) * METRE
	await seconds(1)
	check_eq([sprite.animation, sprite.flip_h, sprite.offset.x], [&"walk_down", false, 5.0])


func test_a_frozen_enemy_holds_its_frame_and_a_corpse_its_last():
	var brain := add_foe(Vector2.ZERO, {}, {}, _directed(FOUR.keys()))
	var sprite: AnimatedSprite2D = brain.get_node("../Sprite")
	add_player(Vector2(0, 12))
	await seconds(0.55)
	brain.time_scale = 0
	var frame := sprite.frame
	await seconds(0.3)
	check(frame > 0 and sprite.frame == frame, "the frame is held")
	brain.kill()
	await seconds(3)
	check_eq([sprite.animation, sprite.frame], [&"death_down", 9])


func test_a_plain_sprite_is_flipped_and_a_player_beside_frames_is_left_to_the_game():
	var plain := add_foe(Vector2.ZERO, {}, {}, {})
	var picture := Sprite2D.new()
	plain.add_sibling(picture)
	plain.refresh()
	var animated := add_foe(Vector2(0, 3))
	var flash := AnimationPlayer.new()
	flash.add_animation_library("", AnimationLibrary.new())
	flash.get_animation_library("").add_animation("wlk", Animation.new())
	animated.add_sibling(flash)
	animated.refresh()
	add_player(Vector2(-12, 0))
	await seconds(1)
	check(picture.flip_h, "it is flipped")
	check_eq([animated.get_node("../Sprite").animation, flash.assigned_animation], [&"wlk", &""])


func test_art_from_straight_above_is_turned():
	var brain := add_foe(Vector2.ZERO, {}, {"rotates_art": true})
	add_player(Vector2(-9, 9))
	await seconds(1)
	var sprite: AnimatedSprite2D = brain.get_node("../Sprite")
	check_near(sprite.rotation, 0.75 * PI, 0.05)
	check(not sprite.flip_h, "it is not flipped")


func test_an_animation_player_keeps_its_place_in_an_attack_that_turns():
	var entry := {"attacks": [{"track_until_frac": 0.9}]}
	var brain := add_foe(Vector2.ZERO, entry, {}, {})
	var clips := _add_player_of_clips(brain)
	brain.refresh()
	var player := add_player(Vector2(1.5, 0))
	await brain.window_opened
	check_eq(clips.assigned_animation, "attack_right")
	player.position = (place_of(brain) + Vector2(0, -1.5)) * METRE
	await seconds(0.4)
	check_eq(clips.assigned_animation, "attack_up")
	check_near(clips.current_animation_position, 0.75, 0.04)


func test_a_tree_of_blend_spaces_is_given_the_direction():
	for up in [-1, 1]:
		var brain := add_foe(Vector2.ZERO, {}, {}, {})
		var tree := _add_tree(brain, _add_player_of_clips(brain), Vector2(1, -up))
		brain.refresh()
		var player := add_player(Vector2(1, -7))
		var playback: AnimationNodeStateMachinePlayback = tree["parameters/playback"]
		await seconds(1)
		check_eq(playback.get_current_node(), "walk")
		check_eq(tree["parameters/walk/blend_position"], Vector2(0, up))
		await brain.window_opened
		check_eq(playback.get_current_node(), "attack")
		check_eq(
			brain.get_node("../Sprite2D").frame, _directed(FOUR.keys()).keys().find("attack_up")
		)
		await ticks(1)
		brain.get_parent().free()
		player.free()


func test_a_jump_lifts_the_picture_and_not_the_body():
	var jump := {"at": 0.1, "until": 0.8, "move": {"to": "target", "style": "jump"}}
	var brain := add_foe(Vector2.ZERO, {"attacks": [{"max_range": 8, "events": [jump]}]})
	var sprite: Node2D = brain.get_node("../Sprite")
	add_player(Vector2(6, 0))
	var events := record(brain)
	var highest := 0.0
	while not events.count("attack_finished"):
		await ticks(1)
		highest = minf(highest, sprite.position.y)
		check_near(place_of(brain).y, 0.0, 0.01)
	check_between(highest, -3 * METRE, -0.2 * METRE, "its highest")
	check_eq(sprite.position, Vector2.ZERO)


func test_its_parent_sorts_by_y_unless_a_floor_would_then_cover_it():
	add_foe(Vector2.ZERO, {}, {"y_sort": false})
	await ticks(2)
	check(not home.y_sort_enabled, "not when it is switched off")
	var tiles := Above.Build2D.map(["#"])
	home.add_child(tiles)
	add_foe(Vector2(5, 5))
	await ticks(2)
	check(not home.y_sort_enabled, "not beside a floor")
	tiles.z_index = -1
	add_foe(Vector2(9, 9))
	await ticks(2)
	check(home.y_sort_enabled, "sorted")


func test_a_scene_for_its_shots_follows_them_and_goes_with_them():
	var look := Marker2D.new()
	look.add_to_group("arrows", true)
	var scene := load(Above.save(look, scratch_folder.path_join("arrow.tscn")))
	var entry := {"attacks": [{"kind": "projectile", "max_range": 12}]}
	var brain := add_foe(Vector2.ZERO, entry, {"projectile_scene": scene, "height_scale": 0})
	add_player(Vector2(0, 9))
	await brain.shot_released
	await ticks(10)
	var arrow: Node2D = get_tree().get_first_node_in_group("arrows")
	check_near(arrow.global_position, brain.get_director().get_shots()[0].position, 0.01)
	check_near(arrow.global_rotation, PI / 2, 0.01)
	await brain.shot_ended
	await ticks(2)
	check(not is_instance_valid(arrow), "it is freed")


func _directed(ways: Array) -> Dictionary:
	var clips := {}
	for stem in ["idle", "walk", "attack", "death"]:
		for way in ways:
			clips["%s_%s" % [stem, way]] = 1.0
	return clips


## Each clip shows the frame of a Sprite2D that has its own number.
func _add_player_of_clips(brain: Node) -> AnimationPlayer:
	var sprite := Sprite2D.new()
	sprite.hframes = 16
	brain.add_sibling(sprite, true)
	var library := AnimationLibrary.new()
	for clip in _directed(FOUR.keys()):
		var animation := Animation.new()
		animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), "Sprite2D:frame")
		animation.value_track_set_update_mode(0, Animation.UPDATE_DISCRETE)
		animation.track_insert_key(0, 0, library.get_animation_list().size())
		library.add_animation(clip, animation)
	var player := AnimationPlayer.new()
	player.add_animation_library("", library)
	brain.add_sibling(player, true)
	return player


## The points of its blend spaces are the screen's directions times `axes`.
func _add_tree(brain: Node, player: AnimationPlayer, axes: Vector2) -> AnimationTree:
	var tree := AnimationTree.new()
	tree.tree_root = AnimationNodeStateMachine.new()
	for stem in ["idle", "walk", "attack", "death"]:
		var space := AnimationNodeBlendSpace2D.new()
		space.blend_mode = AnimationNodeBlendSpace2D.BLEND_MODE_DISCRETE
		for way in FOUR:
			var point := AnimationNodeAnimation.new()
			point.animation = "%s_%s" % [stem, way]
			space.add_blend_point(point, FOUR[way] * axes)
		tree.tree_root.add_node(stem, space)
	tree.anim_player = "../" + player.name
	brain.add_sibling(tree)
	return tree
