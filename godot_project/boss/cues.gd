extends "res://duel/cues.gd"
## Plays the boss's cues, and hides a part that breaks. It is the boss's only script, and decides
## nothing.

const HIDDEN := Vector3.ONE * 0.01
const FIRE := Color("ff9d42")

@onready var _skeleton: Skeleton3D = _model.find_child("Skeleton3D")
@onready var _glow: OmniLight3D = $"../Glow"


func play(cue: String) -> void:
	match cue:
		"quake":
			Effects.flash(_model, Effects.BLUE, 0.7)
		"thud":
			_shake(0.22)
		"ignite":
			_flare(1.5, ["door"], "smoke")
		"melt":
			_flare(4.0, ["armour", "armour_l", "armour_r"], "blaze")
		_:
			super(cue)


func break_off(part: String) -> void:
	Effects.sparks(_model.get_parent().get_node(part.capitalize()), Effects.GREEN)
	_skeleton.set_bone_pose_scale(_skeleton.find_bone(part), HIDDEN)


## A load is silent, so the look of the phase and the parts is put back here.
func catch_up(brain: EnemyBrain) -> void:
	if brain.get_boss_phase() != "iron":
		play("ignite")
	if brain.get_boss_phase() == "meltdown":
		play("melt")
	if brain.get_part_health("claw") == 0:
		break_off("claw")


func _flare(energy: float, shed: Array[String], lit: String) -> void:
	for bone in shed:
		_skeleton.set_bone_pose_scale(_skeleton.find_bone(bone), HIDDEN)
	_skeleton.set_bone_pose_scale(_skeleton.find_bone(lit), Vector3.ONE)
	_glow.show()
	create_tween().tween_property(_glow, "light_energy", energy, 0.8).from(3 * energy)
	Effects.flash(_model, FIRE, 0.8)
	_shake(0.4)


func _shake(metres: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if camera:
		var settle := camera.create_tween().set_trans(Tween.TRANS_ELASTIC).set_ease(Tween.EASE_OUT)
		settle.tween_property(camera, "v_offset", 0.0, 0.6).from(metres)
