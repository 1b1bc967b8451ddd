extends RefCounted
## Makes the nodes of top-down probes and benchmarks, from places in metres. Nothing here enters
## the tree.

const Build := preload("build.gd")
const Build2D := preload("build_2d.gd")
const METRE := 32.0
const FRAMES_A_SECOND := 10.0


## A solid player who stands still and notes what is done to it.
class Player:
	extends CharacterBody2D

	var is_alive := true
	var invincible := false
	## Each as {amount, knockback, knockdown}.
	var hits := []
	var statuses := []

	func take_damage(amount: int, knockback: Vector2, knockdown: bool) -> void:
		hits.append({"amount": amount, "knockback": knockback, "knockdown": knockdown})

	func apply_status_effect(status: String, duration: float) -> void:
		statuses.append({"status": status, "duration": duration})

	func is_invincible() -> bool:
		return invincible


static func wall(centre: Vector2, size: Vector2) -> StaticBody2D:
	var body := StaticBody2D.new()
	body.position = centre * METRE
	return Build2D.with_box(body, size * METRE, Vector2.ZERO)


static func character(body: CharacterBody2D, at: Vector2, radius := 0.5) -> CharacterBody2D:
	var collider := CollisionShape2D.new()
	collider.name = "Shape"
	collider.shape = CircleShape2D.new()
	collider.shape.radius = radius * METRE
	body.add_child(collider)
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	body.position = at * METRE
	return body


static func player(at: Vector2) -> Player:
	var body := Player.new()
	body.add_to_group("player")
	return character(body, at)


## From {clip name: seconds}. Each clip has about ten frames a second.
static func frames(clips: Dictionary) -> SpriteFrames:
	var made := SpriteFrames.new()
	made.remove_animation("default")
	var texture := PlaceholderTexture2D.new()
	texture.size = Vector2.ONE * METRE
	for clip: String in clips:
		var count := maxi(roundi(clips[clip] * FRAMES_A_SECOND), 1)
		made.add_animation(clip)
		made.set_animation_speed(clip, count / clips[clip])
		for _frame in count:
			made.add_frame(clip, texture)
	return made


## A body with a seeded brain and, unless `clips` is empty, a "Sprite". Returns the brain.
static func enemy(at: Vector2, fields: Dictionary, clips: Dictionary) -> EnemyBrainTopDown:
	var data := Build.stats(fields)
	var body := character(CharacterBody2D.new(), at, data.collision_radius)
	if clips:
		var sprite := AnimatedSprite2D.new()
		sprite.name = "Sprite"
		sprite.sprite_frames = frames(clips)
		body.add_child(sprite)
	var brain := EnemyBrainTopDown.new()
	brain.name = "EnemyBrain"
	brain.enemy_data = data
	brain.seed = 1
	body.add_child(brain)
	return brain


## Saves a body and all below it as a scene, and frees it.
static func save(body: Node, path: String) -> String:
	for node in body.find_children("*", "", true, false):
		node.owner = body
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	ResourceSaver.save(scene, path)
	return path
