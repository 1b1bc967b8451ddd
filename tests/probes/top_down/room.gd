extends "res://tests/harness/room_probe.gd"
## The enemy room, on an enemy whose scene is a top-down one.

const Above := preload("res://tests/harness/build_top_down.gd")
const ART := {"idle_down": 1.0, "idle_side": 1.0, "chop_down": 2.0, "chop_side": 2.0}


func test_it_is_shown_by_its_sprite_and_hits_on_the_tick_that_it_does_in_a_game():
	var hit := {"at": 0.5, "until": 0.6, "hit": {"shape": "bone", "bone": "axe", "reach": 2}}
	var entry := {"attacks": [{"id": "chop", "clip": "chop", "kind": "none", "events": [hit]}]}
	await _open({"orc": entry})
	check(not arena.has_stand_in(), "it has its own look")
	var in_the_room := await tick_of_hit(0)
	await settle()
	var sprite := _sprites()[0]
	check_eq([sprite.animation, sprite.flip_h], [&"chop_side", false])
	check_between(sprite.frame, 10, 12, "its frame")
	arena.camera.rotation.y = PI
	await settle()
	check(sprite.flip_h, "from the other side it faces left")
	room.free()

	use_table({"orc": entry})
	var brain := Above.enemy(Vector2.ZERO, {"id": "orc"}, ART)
	add(brain.get_parent())
	add(Above.player(Vector2(1.5, 0)))
	var events := record(brain)
	await until_signal(events, "hit_landed")
	check_near(events.tick("hit_landed") - events.tick("attack_started"), in_the_room, 1)


func test_what_it_summons_is_shown_by_its_sprite_too():
	var summon := {"scene": scratch_folder.path_join("foes/imp.tscn"), "count": 2}
	var call_up := {"clip": "chop", "kind": "none", "events": [{"at": 0.1, "summon": summon}]}
	await _open({"orc": {"attacks": [call_up]}, "imp": {"attacks": [{"clip": "chop"}]}})
	await press("Lane0/Play")
	await until(func(): return _sprites().size() == 3, 5, "the summons")
	check_eq(Array(arena.ids()), ["imp", "imp"])


func _open(enemies: Dictionary):
	for id in enemies:
		var body := Above.enemy(Vector2.ZERO, {"id": id}, ART).get_parent()
		Above.save(body, scratch_folder.path_join("foes/%s.tscn" % id))
	await open_room({"enemies": enemies}, scratch_folder.path_join("foes"), "")
	await press("orc")


func _sprites() -> Array[Node]:
	return arena.find_children("", "AnimatedSprite2D", true, false)
