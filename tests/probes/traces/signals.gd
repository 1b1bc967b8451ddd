extends "res://tests/harness/probe_2d.gd"
## Seeded fights, as the signals that a game hears, compared by digest. With TRACES=folder, each is
## also written in full. Positions are left out, since they depend on the physics engine.

const DIGESTS := {
	"3d_melee_arc": "a73977c0fc082334",
	"3d_projectile": "c3f7fac042553060",
	"3d_lob": "237c049ba4d228cd",
	"3d_charge": "e88088dda2f2d28b",
	"3d_lunge": "d15dce3ec8cb1c00",
	"3d_leap": "1cacc2acefbbe568",
	"3d_pack": "fe60a33ad023e2f9",
	"2d_officer": "7556e330c2edb54e",
	"2d_soldier": "d2355f0b0a06e515",
	"2d_rat": "b6611039d99961b6",
}
## Those of the first release, so that a new signal moves no trace.
const SIGNALS := [
	"state_changed",
	"attack_started",
	"strike_started",
	"window_opened",
	"window_closed",
	"attack_finished",
	"attack_cancelled",
	"hit_landed",
	"hit_dodged",
	"shot_released",
	"shot_ended",
	"damaged",
	"loot_dropped",
	"died",
	"death_finished",
]

var _lines := PackedStringArray()
var _start := 0


func test_each_kind_in_3d():
	time_limit = 200
	var clips := CLIPS.merged({"atk_st": 0.5, "atk_lp": 0.4, "atk_ed": 0.6})
	add_floor()
	for kind in ["melee_arc", "projectile", "lob", "charge", "lunge", "leap"]:
		use_table({"it": {"attacks": [{"id": kind, "kind": kind}]}})
		await _fight(
			"3d_" + kind, [add_enemy("it", Vector3.ZERO, {}, clips)], add_target(Vector3(1, 0, 6))
		)


func test_a_pack_in_3d():
	add_floor()
	use_table({"it": {"attacks": [{"id": "bite"}, {"id": "spit", "kind": "lob"}]}})
	var pack := [-4, 0, 5].map(func(x): return add_enemy("it", Vector3(x, 0, 0)))
	for index in pack.size():
		pack[index].seed = index + 1
	await _fight("3d_pack", pack, add_target(Vector3(1, 0, 6)))


func test_each_kind_in_2d():
	add_slab(-8, 8)
	for logic in ["officer", "soldier", "rat"]:
		await _fight("2d_" + logic, [add_guard(0, 0, {"logic": logic})], add_player(3.5))


## The player takes a hit and dodges one, then hurts the first enemy in a windup and kills it.
func _fight(trace: String, brains: Array, player: Node) -> void:
	_lines.clear()
	_start = Engine.get_physics_frames()
	for index in brains.size():
		for signal_name in SIGNALS.filter(brains[index].has_signal):
			brains[index].connect(signal_name, _note.bind("e%d %s" % [index, signal_name]))
	var heard := record(brains[0])
	await until_signal(heard, "hit_landed")
	player.set("invincible" if player is Node3D else "dodging", true)
	await until_signal(heard, "hit_dodged")
	await until_signal(heard, "strike_started", heard.count("strike_started") + 1)
	brains[0].take_hit(1)
	await until_signal(heard, "window_opened", heard.count("window_opened") + 1)
	brains[0].take_hit(1000)
	await until_signal(heard, "death_finished")
	_check_digest(trace)
	for brain in brains.filter(is_instance_valid):
		brain.get_parent().queue_free()
	player.queue_free()
	await seconds(1)


func _note(...arguments: Array) -> void:
	var words := [Engine.get_physics_frames() - _start, arguments.pop_back()]
	for argument in arguments:
		if argument is Dictionary:
			words.append_array([argument.attack_id, argument.damage])
		elif argument is int or argument is String:
			words.append(argument)
	_lines.append(" ".join(words.map(str)))


func _check_digest(trace: String) -> void:
	var text := "\n".join(_lines) + "\n"
	if OS.has_environment("TRACES"):
		var folder := OS.get_environment("TRACES").path_join("signals")
		DirAccess.make_dir_recursive_absolute(folder)
		FileAccess.open(folder.path_join(trace + ".txt"), FileAccess.WRITE).store_string(text)
	check_eq(text.sha256_text().left(16), DIGESTS[trace], "the digest of " + trace)
