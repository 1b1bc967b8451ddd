extends RefCounted
## Sparks, flashes and floating words. None of them changes the fight.

const SPARKS := preload("sparks.tscn")
const GOLD := Color("ffd75e")
const RED := Color("ff6b5e")
const BLUE := Color("7fdcff")
const GREEN := Color("9be564")


static func mesh_of(model: Node3D) -> MeshInstance3D:
	return model.find_children("*", "MeshInstance3D")[0]


## Washes the model with a colour, which fades.
static func flash(model: Node3D, color: Color, seconds := 0.2) -> void:
	var wash := StandardMaterial3D.new()
	wash.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	wash.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	wash.albedo_color = Color(color, 0.75)
	mesh_of(model).material_overlay = wash
	var fade := model.create_tween().set_trans(Tween.TRANS_CUBIC).set_ease(Tween.EASE_IN)
	fade.tween_property(wash, "albedo_color:a", 0.0, seconds)


static func sparks(body: Node3D, color: Color) -> void:
	var burst: CPUParticles3D = SPARKS.instantiate()
	burst.color = color
	body.add_child(burst)
	burst.restart()
	burst.create_tween().tween_callback(burst.queue_free).set_delay(burst.lifetime)


## A word that floats up from the body.
static func shout(body: Node3D, text: String, color: Color) -> void:
	var label := Label3D.new()
	label.text = text
	label.modulate = color
	label.font_size = 56
	label.outline_size = 16
	label.pixel_size = 0.01
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	label.no_depth_test = true
	label.top_level = true
	label.position = body.global_position + Vector3(0, 1.2, 0)
	body.add_child(label)
	var rise := label.create_tween().set_trans(Tween.TRANS_CUBIC).set_ease(Tween.EASE_OUT)
	rise.tween_property(label, "position:y", 1.0, 0.7).as_relative()
	rise.tween_callback(label.queue_free)
