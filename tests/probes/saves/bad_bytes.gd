extends "support/saves.gd"
## Bytes from other players.

const Forger := preload("support/forger.gd")


func test_each_fault_is_named_and_the_fight_stays():
	var level := await open(ALL_MOVES)
	level.run(100)
	var saved := level.director.save_state()
	level.run(10)
	var state_hash := level.director.get_state_hash()
	var changed := saved.duplicate()
	changed[40] ^= 1
	var newer := saved.duplicate()
	newer[4] = 9
	var cases := {
		"not of that kind": var_to_bytes({"enemies": []}),
		"cut short": saved.slice(0, -1),
		"have been changed": changed,
		"of format 9": newer,
		"no fight could have written": Forger.sealed(PackedByteArray([7, 7, 7])),
	}
	for cause in cases:
		expect_error(cause)
		check(not level.director.load_state(cases[cause]), cause)
		check_eq(level.director.get_state_hash(), state_hash)


func test_a_save_names_no_scene_and_holds_no_instance_id():
	var level := await open(["king"])
	await run_until(level, func(): return level.has_node("Imp_1"))
	var twin := await open(["king"])
	twin.run(level.tick)
	var payload := Forger.payload(level.director.save_state())
	check("summoned#1".to_utf8_buffer().hex_encode() in payload.hex_encode(), "the summons")
	check("tscn".to_utf8_buffer().hex_encode() not in payload.hex_encode(), "no scene's path")
	check_eq(twin.director.save_state(), level.director.save_state(), "the bytes of other nodes")


func test_no_value_in_a_save_makes_the_engine_complain():
	var level := await open(["king", "mage"])
	var is_busy := func(): return level.has_node("Imp_1") and level.director.get_shots().size() > 0
	await run_until(level, is_busy)
	var payload := Forger.payload(level.director.save_state())
	var patches := [PackedFloat64Array([9e8]).to_byte_array(), [0], [1], [58]]
	var refused := 0
	for at in payload.size() - 8:
		var forged := payload.duplicate()
		var patch = patches[at % patches.size()]
		for index in patch.size():
			forged[at + index] = patch[index]
		refused += int(not level.director.load_state(Forger.sealed(forged)))
		level.director.step(0.05)
		if at % 50 == 0:
			await ticks(1)
	check_between(refused, 100, payload.size() - 300, "how many were refused")
	expect_error("no fight could have written", refused)


func test_a_bad_puppet_state_is_ignored_with_one_warning():
	var host := await open(["imp"])
	var client := await open(["imp"], [0], {"puppet": true})
	host.run(50)
	client.run(1)
	var places := client.places()
	expect_warning("cut short")
	for length in [5, 9]:
		client.brains[0].puppet_state = host.brains[0].puppet_state.slice(0, length)
	check_eq(client.run(5), places)
	await ticks(1)
