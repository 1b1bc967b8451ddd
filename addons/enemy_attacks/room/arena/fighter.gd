extends CharacterBody3D
## The enemy's body: its model or a stand-in, and its brain.

const BossParts := preload("../../boss_parts/boss_parts.gd")
const Figure := preload("figure.gd")
const Library := preload("../library.gd")
const Scenery := preload("scenery.gd")
const SpriteModel := preload("sprite_model.gd")
const TARGET_GROUP := &"enemy_room_dummy"
## How far a stand-in leans forward in each phase, in radians, since it has no clips.
const LEANS: Dictionary[String, float] = {"telegraph": -0.12, "windup": -0.35, "active": 0.45}

var brain := EnemyBrain.new()
var collision_radius := 0.5

var _model: Node3D
var _stand_in: Figure
var _parts: BossParts
var _collider := CollisionShape3D.new()


## Fighters are stepped by their `place`, as in the fairness search.
func _init(enemy_data: Resource, model: Node3D, place := 0) -> void:
	brain.state_id = "enemy_%03d" % place
	_collider.shape = CylinderShape3D.new()
	take_data(enemy_data)
	_put_on(model)
	brain.target_group = TARGET_GROUP
	brain.world_mask = Scenery.LAYER
	_collider.position.y = _collider.shape.height / 2
	for node: Node in [_collider, brain]:
		add_child(node)


func _ready() -> void:
	_fit()


func take_data(enemy_data: Resource) -> void:
	var radius: Variant = enemy_data.get("collision_radius")
	if radius is float or radius is int:
		collision_radius = maxf(radius, 0.05)
	_collider.shape.radius = collision_radius
	brain.enemy_data = enemy_data


func has_stand_in() -> bool:
	return _stand_in != null


## Swaps its model for another, or for null the stand-in.
func wear(model: Node3D) -> void:
	_model.free()
	_parts = null
	_put_on(model)
	_fit()


## Gives its model the parts that the boss table now has for it.
func add_parts(boss_id: String) -> void:
	if _parts:
		_parts.free()
	_parts = BossParts.new()
	_parts.name = "Parts"
	_parts.boss_id = boss_id
	_model.add_child(_parts)


func _put_on(model: Node3D) -> void:
	_stand_in = null if model else Figure.new(Figure.ENEMY, collision_radius)
	_model = model if model else _stand_in
	brain.set_meta("_enemy_room_picture", true if model is SpriteModel else null)
	if model is SpriteModel:
		brain.clips = model.settings.clips
	if model:
		model.name = "Model"
		# A whole enemy's scene has a brain already, which knows things about the rig.
		for own in model.find_children("", "EnemyBrain", true, false):
			brain.clips = own.clips
			brain.projectile_scene = own.projectile_scene
			model.rotation.y += PI if own.model_front == EnemyBrain.FRONT_NEG_Z else 0.0
			own.free()
	add_child(_model)
	move_child(_model, 0)


func _fit() -> void:
	# The model has the table's scale only once the brain has read the scene.
	brain.refresh()
	_collider.shape.height = clampf(Library.bounds_of(self).end.y - global_position.y, 0.6, 8.0)
	_collider.position.y = _collider.shape.height / 2
	brain.refresh()


func height() -> float:
	return _collider.shape.height


func act_out() -> void:
	if _stand_in:
		var is_dead := brain.get_state() == EnemyBrain.DEAD
		_stand_in.rotation.x = -PI / 2 if is_dead else LEANS.get(brain.get_phase(), 0.0)
