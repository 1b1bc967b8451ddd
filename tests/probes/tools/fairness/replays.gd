extends "res://tests/harness/room_probe.gd"
## What `enemy-attacks fairness` has found goes the same way in Godot.

const QUICK := ["--difficulty", "normal", "--traps-only", "--ways-out", "--json"]
const WIDE := {"hit_reach": 20, "hit_half_angle_deg": 180, "max_range": 3}


func test_ways_out_of_a_pack_take_no_hit():
	await open_room(bestiary())
	var pack := ["lion", "hypao", "gorilla", "--max-attackers", "2"]
	await _takes_no_hit(_search(pack, "res://data/enemies").ways_out, 2)


func test_ways_out_of_the_duel_take_no_hit():
	await open_room(FileAccess.get_file_as_string("res://duel/table.json"), "res://duel/stats")
	var pack := ["swordsman", "archer", "mage", "--max-attackers", "2"]
	await _takes_no_hit(_search(pack, "res://duel/stats", 1).ways_out, 3)


func test_ways_out_of_each_phase_of_the_boss_take_no_hit():
	await open_room(FileAccess.get_file_as_string("res://boss/table.json"), "res://boss")
	await _takes_no_hit(_search(["forgemaster"], "res://boss", 1).ways_out, 3)


func test_ways_out_keep_clear_of_a_body_that_hurts():
	await open_one({"touch_damage": 3, "attacks": [{"id": "pounce", "kind": "lunge"}]})
	await _takes_no_hit(_search(["one"]).ways_out, 2)


func test_a_traps_replay_says_when_an_edit_has_opened_it():
	await open_one({"attacks": [WIDE.merged({"telegraph_hold": 0, "windup_frac": 0.05}, true)]})
	var trap: String = _search(["one"]).traps[0].replay
	check(await _hits_in(trap) > 0, "it is hit")
	room.session.edit("one", "enemies.one.attacks[0].telegraph_hold", 3)
	check_eq(await _hits_in(trap), 0)
	check("takes no hit now" in lines[-1], lines[-1])


func test_a_way_out_is_hit_once_the_table_has_changed():
	await open_one({"attacks": [WIDE]})
	var way: String = _search(["one"]).ways_out[0]
	check_eq(await _hits_in(way), 0)
	room.session.edit("one", "enemies.one.attacks[0].telegraph_hold", 0.2)
	check(await _hits_in(way) > 0, "it is hit")
	check("has not gone as in the search" in lines[-1], lines[-1])


func test_a_trap_of_any_future_lands_on_the_tick_that_the_search_found():
	var next := [{"attack": "chop", "at_frac": 0.5, "chance": 0.1}]
	var cut := WIDE.merged({"id": "cut", "next": next})
	await open_one({"attacks": [cut, WIDE.merged({"id": "chop", "opener": false})]})
	var trap: String = _search(["one"]).traps[0].replay
	check(JSON.parse_string(FileAccess.get_file_as_string(trap)).redraw != null, "another future")
	check_eq(await _hits_in(trap), 1)
	check_eq(lines[-1], "The trap: chop lands on the best try.")


func test_a_file_that_is_no_replay_of_this_table_is_refused():
	await open_one({"attacks": [WIDE]})
	var faults := []
	room.session.failed.connect(faults.append)
	var text := FileAccess.get_file_as_string(_search(["one"]).ways_out[0])
	var bad := {"line 1 column": text.left(90), "the enemy “two”": text.replace('"one"', '"two"')}
	for words: String in bad:
		write_file("bad.json", bad[words])
		room.open_replay(scratch_folder.path_join("bad.json"))
		check(words in faults.pop_back(), words)
	check(not arena.replayer.is_on(), "nothing is played")


func _search(arguments: Array, stats := "", seeds := 2) -> Dictionary:
	var on_disk := ProjectSettings.globalize_path
	var call := ["fairness", on_disk.call(table_path)] + arguments + QUICK
	call += ["--seeds", str(seeds), "--replays", on_disk.call(scratch_folder)]
	if stats:
		call += ["--enemies", on_disk.call(stats), "--rigs", on_disk.call("res://models")]
	var output := []
	OS.execute(OS.get_environment("ENEMY_ATTACKS_CLI"), call, output)
	return JSON.parse_string(output[0])


func _takes_no_hit(ways: Array, count: int):
	check_eq(ways.size(), count)
	lines.clear()
	for way: String in ways:
		check_eq(await _hits_in(way), 0, way.get_file())
	var was_attacked := func(line): return "is dodged" in line or "misses" in line
	check(lines.filter(was_attacked).size() >= 2 * count, "it was attacked")


func _hits_in(replay: String) -> int:
	room.open_replay(replay)
	arena.speed = 4
	return await arena.replayer.finished
