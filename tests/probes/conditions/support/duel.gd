extends "res://tests/harness/probe.gd"
## A floor and a table with one enemy for each kind of attack, named after it.
## A swing has 12 ticks of telegraph, 24 of windup, 12 of window and 24 of recovery.

const SWING := ["attack_started", "strike_started", "window_opened", "window_closed"]
const LANDED := [
	"attack_started",
	"strike_started",
	"window_opened",
	"hit_landed",
	"window_closed",
	"attack_finished",
]
const NEAR := Vector3(0, 0, 1.5)
const KINDS := ["melee_arc", "projectile", "lob", "charge", "lunge", "leap"]
const DEFAULTS := {
	"attack": {"windup_frac": 0.4, "damage_end_frac": 0.6},
	"fsm": {"telegraph_hold": 0.2, "loaf_duration_min": 0.1, "loaf_duration_max": 0.1},
}
const CHARGE_CLIPS := {"atk_st": 0.4, "atk_lp": 0.4, "atk_ed": 0.4}

var ground: StaticBody3D


func before_each():
	ground = add_floor()
	var enemies := {
		"caster": {"attacks": [{"kind": "projectile", "tech": "barta", "max_range": 8}]}
	}
	for kind in KINDS:
		enemies[kind] = {"attacks": [{"id": kind, "kind": kind}]}
	enemies.projectile.attacks[0].max_range = 8
	use_table(enemies, {"defaults": DEFAULTS})


## Makes the enemy `it` the table's only one, with this attack.
func use_attack(attack: Dictionary) -> void:
	use_table({"it": {"attacks": [attack]}}, {"defaults": DEFAULTS})


func add_fighter(id := "melee_arc", at := Vector3.ZERO, stats := {}) -> EnemyBrain:
	return add_enemy(id, at, stats, CLIPS.merged(CHARGE_CLIPS))


## One that is not in the tree yet.
func make_fighter(id := "melee_arc", at := Vector3.ZERO) -> EnemyBrain:
	var brain: EnemyBrain = Build.enemy(at, {"id": id}, CLIPS.merged(CHARGE_CLIPS))
	for property in brain_variant:
		brain.set(property, brain_variant[property])
	return brain


func body_of(brain: Node) -> CharacterBody3D:
	return brain.get_parent()


func player_of(brain: Node) -> AnimationPlayer:
	return brain.get_node("../Model/AnimationPlayer")


## How much of its clip the rig shows, from 0 to 1.
func pose_of(brain: Node) -> float:
	return brain.get_node("../Model/Pose").position.x


## Ticks from the start of the first attack to the first `signal_name`.
func ticks_to(heard: Recorder, signal_name: String) -> int:
	return heard.tick(signal_name) - heard.tick("attack_started")


func until_phase(brain: EnemyBrain, phase: String) -> bool:
	return await until(func(): return brain.get_phase() == phase, 20.0, phase)


## Each of `times` is added to the returned list whenever the clip plays it.
func add_method_keys(model: Node, clips: AnimationMixer, clip: String, times: Array) -> Array:
	var notes := Notes.new()
	notes.name = "Notes"
	model.add_child(notes, true)
	var animation := clips.get_animation(clip)
	var track := animation.add_track(Animation.TYPE_METHOD)
	animation.track_set_path(track, model.get_path_to(notes))
	for time in times:
		animation.track_insert_key(track, time, {"method": "note", "args": [time]})
	return notes.times


## A target with a script of these lines.
func add_scripted_target(at: Vector3, source: String) -> Node:
	return add_target(at, script_of("extends CharacterBody3D\n" + source))


func script_of(source: String) -> GDScript:
	var made := GDScript.new()
	made.source_code = source
	made.reload()
	return made


class Notes:
	extends Node
	signal noted
	var times := []

	func note(time: float) -> void:
		times.append(time)
		noted.emit()
