extends "studio.gd"
## Takes a picture of each of the boss's phases, from one fight by the autopilot.

const Boss := preload("res://boss/boss.gd")
const SEED := 2
const SIZE := Vector2i(1280, 720)
## The technique that shows each phase.
const SIGHTS: Dictionary[String, String] = {"iron": "quake", "furnace": "beam", "meltdown": "wheel"}

var _fight: Boss


## `only` may hold a seed.
func shoot(folder: String, only: PackedStringArray) -> void:
	_fight = load("res://boss/boss.tscn").instantiate()
	_fight.fight_seed = only[0].to_int() if only else SEED
	root.add_child(_fight)
	_fight.finished.connect(_give_up.unbind(1))
	_fight.get_node("Camera").offset *= 0.85
	# The sword then spares the claw, so that each picture shows the whole boss.
	_fight.boss.get_node("../Claw").remove_from_group("parts")
	for clutter: String in ["Pilot", "Card"]:
		_fight.get_node("Interface/Hud/" + clutter).hide()
	for phase in SIGHTS:
		while not (_is_in_view() and _fight.director.get_shots().any(_shows.bind(phase))):
			await physics_frame
		await photograph(folder.path_join(phase + ".webp"), SIZE)


## Whether the boss's chest is turned to the camera, with the knight in front.
func _is_in_view() -> bool:
	var body: Node3D = _fight.boss.get_parent()
	var skeleton: Skeleton3D = body.find_child("Skeleton3D")
	var chest := (
		skeleton.global_transform * skeleton.get_bone_global_pose(skeleton.find_bone("body"))
	)
	return chest.basis.z.z > 0.9 and _fight.knight.position.z > body.position.z + 1


func _shows(shot: Dictionary, phase: String) -> bool:
	var is_grown: bool = shot.shape == "beam" or shot.radius > 3.6
	var is_due: bool = _fight.boss.get_boss_phase() == phase and shot.technique == SIGHTS[phase]
	return is_due and shot.armed and is_grown


func _give_up() -> void:
	push_error("This fight ends before it has shown each phase. Try another seed.")
	quit(1)
