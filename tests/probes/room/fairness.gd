extends "res://tests/harness/room_probe.gd"
## Each lane says whether it can be escaped, and plays the way out or the trap.

const COOLDOWN := "enemy_attacks/room/player/dodge_cooldown"


func test_a_combo_is_a_trap_until_its_follow_up_is_given_a_telegraph():
	await _open_combo()
	check_eq(await _verdict(0), "trap")
	check("chop lands" in find("Lane0/Verdict").tooltip_text, "the tooltip names the attack")
	check_eq(await _verdict(1), "fair")
	check_layout("the room with verdicts")
	room.session.edit("one", "enemies.one.attacks[1].telegraph_hold", 0.15)
	check_eq(await _verdict(0), "fair")
	await tap(KEY_Z | KEY_MASK_CMD_OR_CTRL)
	check_eq(await _verdict(0), "trap")


func test_the_verdict_follows_a_drag_before_it_is_let_go():
	await _open_combo()
	check_eq(await _verdict(0), "trap")
	var gesture: int = room.session.new_gesture()
	Input.parse_input_event(_left_button(true))
	await settle()
	room.session.edit_numbers("one", {"enemies.one.attacks[0].next[0].at_frac": 0.9}, gesture)
	check_eq(await _verdict(0), "fair")
	check(room.session.is_dragging(), "it is still in hand")
	Input.parse_input_event(_left_button(false))
	await settle()


func test_the_verdict_is_for_the_projects_player_and_the_rooms_difficulty():
	ProjectSettings.set_setting(COOLDOWN, 0.1)
	await _open_combo()
	check_eq(await _verdict(0), "fair")
	ProjectSettings.set_setting(COOLDOWN, ProjectSettings.property_get_revert(COOLDOWN))
	room.session.edit(
		"one", "enemies.one.attacks[2]", _wide("poke", {"telegraph_hold": 0.1, "windup_frac": 0.25})
	)
	check_eq(await _verdict(1), "fair")
	await pick("Difficulty", "Super")
	check_eq(await _verdict(1), "trap")


func test_a_click_plays_the_trap_or_the_way_out_and_the_fight_then_starts_over():
	await _open_combo()
	await _verdict(1)
	await press("Lane0/Verdict")
	check("chop lands" in await logged("The trap"), "the trap is played")
	check(lines.any(func(line): return "cut is dodged" in line), "the first hit is dodged")
	check(arena.is_paused, "it stops on the hit")
	arena.rewind(0.3)
	arena.is_paused = false
	await logged("The trap")
	await press("Lane1/Verdict")
	await logged("The way out took no hit")
	await press("Pause")
	await logged("hits for")
	check(arena.stage.visible and arena.brain.can_attack, "the fight is as before")


func test_a_lane_that_hits_no_one_has_no_verdict():
	await open_one({"attacks": [{"id": "roar", "kind": "none"}, {"id": "bite"}]})
	check_eq(await _verdict(1), "fair")
	check(find("Lane0/Verdict") == null, "the roar has none")


func _open_combo():
	var cut := _wide("cut", {"next": [{"attack": "chop", "at_frac": 0.5}]})
	await open_one({"attacks": [cut, _wide("chop", {"opener": false}), {"id": "poke"}]})


func _wide(id: String, more: Dictionary) -> Dictionary:
	return more.merged({"id": id, "hit_reach": 20, "hit_half_angle_deg": 180, "max_range": 3})


## The search goes by the wall's clock, and the probe by the game's.
func _verdict(lane: int) -> String:
	await settle()
	var badge: Button = find("Lane%d/Verdict" % lane)
	var is_known := func() -> bool:
		OS.delay_msec(20)
		return not badge.disabled
	await until(is_known, 60, "a verdict")
	return badge.text


func _left_button(is_down: bool) -> InputEventMouseButton:
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = is_down
	return click
