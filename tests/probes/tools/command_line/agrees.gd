extends "res://tests/harness/probe.gd"
## The command line agrees with Godot. command_line.sh runs this, and says where the program is.

const TICK := 1.0 / 60.0
## Lengths that put no boundary on a tick.
const RIG := {
	"wat": 1.0,
	"atk": 1.13,
	"rear": 0.37,
	"pant": 0.29,
	"stt": 0.41,
	"go_st": 0.53,
	"go_lp": 0.2,
	"go_ed": 0.31
}
const STATS := {"id": "beast", "attack_base": 14, "move_speed": 3.7, "collision_radius": 0.6}
const SIGNALS := {
	"telegraph": "strike_started",
	"startup": "window_opened",
	"active": "window_closed",
	"recovery": "attack_finished",
}


func test_report_times_a_melee_arc():
	await _compare({"windup_clips": ["rear"], "recovery_clip": "pant", "damage_mult": 1.25})


func test_report_times_a_projectile():
	await _compare({"kind": "projectile", "min_range": 2.3, "max_range": 9, "projectile_speed": 7})


func test_report_times_a_lob():
	await _compare({"kind": "lob", "min_range": 3, "animation_speed": 1.7})


func test_report_times_a_charge():
	await _compare({"kind": "charge", "clip": "go", "min_range": 3.2, "stop_on_hit": false})


func test_report_times_a_lunge():
	await _compare({"kind": "lunge", "min_range": 2.5, "max_range": 6, "hit_reach": 0.8})


func test_report_times_a_leap():
	await _compare({"kind": "leap", "min_range": 3, "telegraph_hold": 0.33})


func test_report_times_a_technique_after_a_rise():
	await _compare({"kind": "projectile", "tech": "gibarta", "max_range": 7}, "stance_riser")


func test_rigs_names_and_times_clips_as_the_importer_does():
	var files := ["res://tests/probes/tools/command_line/odd_names.gltf"]
	for file in ResourceLoader.list_directory("res://models"):
		if file.ends_with(".glb"):
			files.append("res://models".path_join(file))
	check(files.size() > 1, "the demo has models")
	var listed: Dictionary = _run(["rigs"] + files.map(ProjectSettings.globalize_path))
	for file: String in files:
		var player: AnimationPlayer = add(load(file).instantiate()).find_child("AnimationPlayer")
		var clips: Dictionary = listed[file.get_file().get_basename()]
		var imported := Array(player.get_animation_list())
		imported.sort()
		if check_eq(clips.keys(), imported, "the names in " + file):
			for clip: String in clips:
				# Godot stores a length of 0 as 0.001.
				check_near(clips[clip], player.get_animation(clip).length, 0.0011, clip)


func test_stats_are_read_as_godot_saves_them():
	var id := '狼 "a"\\;[b]\n'
	var stats := Build.stats({"id": id, "attack_base": 23})
	stats.set_meta("lines", {"id": "other", "attack_base": [1, "]"]})
	var report: Dictionary = _run(["report", write_file("empty.json", {}), id] + _saved(stats))
	check_eq(report.enemies[0].attacks[0].damage, 23, "the damage")


func _compare(attack: Dictionary, archetype := "simple_melee") -> void:
	var table := use_table({"beast": {"archetype": archetype, "attacks": [attack]}})
	var rigs := ["--rigs", write_file("rigs.json", {"beast": RIG})]
	var report: Dictionary = _run(["report", table] + _saved(Build.stats(STATS)) + rigs)
	var sheet: Dictionary = report.enemies[0].attacks[0]
	check_eq(sheet.frames.size(), 3, "the number of difficulties")
	add_floor()
	var director := add(ClassDB.instantiate("EnemyDirector"))
	for frames: Dictionary in sheet.frames:
		director.difficulty = frames.difficulty
		for hit: Dictionary in frames.hits:
			await _compare_swing(sheet, frames, hit)


func _compare_swing(sheet: Dictionary, frames: Dictionary, hit: Dictionary) -> void:
	var target := add_target(Vector3(0, 0, hit.distance))
	var brain := add_enemy("beast", Vector3.ZERO, STATS, RIG)
	brain.autonomous = false
	await ticks(3)
	var seen := record(brain)
	check(brain.start_attack(sheet.id), "the attack starts")
	if await until_signal(seen, "attack_finished") and await until_signal(seen, "hit_landed"):
		var when := func(signal_name): return (seen.tick(signal_name) + 1) * TICK
		var where := " at %s m on %s" % [hit.distance, frames.difficulty]
		check_near(when.call("hit_landed"), hit.time, TICK, "the hit" + where)
		check_eq(target.hits[0].amount, sheet.damage, "the damage" + where)
		var time := 0.0
		for phase: String in SIGNALS:
			time += frames[phase]
			check_near(when.call(SIGNALS[phase]), time, TICK, "the end of " + phase + where)
	target.queue_free()
	brain.get_parent().queue_free()
	await ticks(1)


## Saves the stats, and gives the arguments that point to them.
func _saved(stats: Resource) -> Array:
	check_eq(ResourceSaver.save(stats, scratch_folder.path_join("stats.tres")), OK, "saving")
	return ["--enemies", scratch_folder]


func _run(arguments: Array) -> Variant:
	var child := OS.execute_with_pipe(
		OS.get_environment("ENEMY_ATTACKS_CLI"), arguments + ["--json"]
	)
	var output := PackedByteArray()
	while child.stdio.get_error() == OK:
		output.append_array(child.stdio.get_buffer(1))
	return JSON.parse_string(output.get_string_from_utf8())
