extends CharacterBody3D
## A player as the quick start makes one: on layer 1, and moved by move_and_slide() on every tick.

var walk := Vector3.ZERO
var invincible := false
var hits := 0


func _physics_process(delta):
	velocity = Vector3(walk.x, 0.0 if is_on_floor() else velocity.y - 9.8 * delta, walk.z)
	move_and_slide()


func take_damage(_amount):
	hits += 1


func is_invincible():
	return invincible
