extends "res://tests/harness/probe_top_down.gd"
## What a top-down enemy draws, on a black floor, and in which order.

const HELD := {"attacks": [{"hit_reach": 4, "telegraph_hold": 9}]}


func before_each():
	super()
	var ground := _square(100, Color.BLACK)
	add(ground)
	move_child(ground, 0)
	add(Camera2D.new())


func test_a_telegraph_lies_ahead_of_it_over_the_floor_and_under_a_player():
	var brain := add_foe(Vector2.ZERO, HELD, {}, {})
	add_player(Vector2(0, 3)).add_child(_square(0.4, Color.BLUE))
	brain.start_attack()
	check((await _seen(Vector2(0, 1.5))).r > 0.1, "it is ahead")
	check_eq(await _seen(Vector2(0, -1.5)), Color.BLACK, "behind it")
	check_eq(await _seen(Vector2(0, 3)), Color.BLUE, "the player")
	brain.show_telegraphs = false
	check_eq(await _seen(Vector2(0, 1.5)), Color.BLACK, "switched off")
	brain.show_telegraphs = true
	brain.cancel_attack()
	check_eq(await _seen(Vector2(0, 1.5)), Color.BLACK, "cancelled")


func test_a_shot_and_the_bodies_are_sorted_by_y():
	var row := {"kind": "projectile", "max_range": 9, "projectile_color": "00ff00"}
	var brain := add_foe(Vector2(-4, 0), {"attacks": [row]}, {"height_scale": 0}, {})
	add_player(Vector2(4, 0))
	await brain.shot_released
	await ticks(12)
	brain.get_director().manual_step = true
	await ticks(1)
	var at: Vector2 = brain.get_director().get_shots()[0].position / METRE
	var other := add_player(at + Vector2.UP / 2)
	other.add_child(_square(1, Color.BLUE))
	check((await _seen(at)).g > 0.7, "it is before one who stands north of it")
	other.position.y += METRE
	check_eq(await _seen(at), Color.BLUE, "one who stands south of it")


func test_a_pool_shows_until_it_is_gone():
	var brain := add_foe(Vector2.ZERO, {}, {"autonomous": false, "show_telegraphs": false}, {})
	var pool := {"shape": "pool", "origin": "target", "radius": 2, "duration": 0.5}
	use_table({"foe": {"attacks": [{"tech": "pool"}]}}, {"techniques": {"pool": pool}})
	add_player(Vector2(5, 0))
	brain.start_attack()
	await brain.shot_released
	check(await _seen(Vector2(6, 1)) != Color.BLACK, "it shows")
	await brain.shot_ended
	await seconds(0.4)
	check_eq(await _seen(Vector2(6, 1)), Color.BLACK)


func _square(half_side: float, color: Color) -> Polygon2D:
	var square := Polygon2D.new()
	var corners := [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]
	square.polygon = corners.map(func(corner): return corner * half_side * METRE)
	square.color = color
	return square


func _seen(at: Vector2) -> Color:
	await ticks(2)
	await RenderingServer.frame_post_draw
	var to_screen := get_viewport().get_final_transform() * get_viewport().canvas_transform
	return get_viewport().get_texture().get_image().get_pixelv(to_screen * (at * METRE))
