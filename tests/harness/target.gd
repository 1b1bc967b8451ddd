extends CharacterBody3D
## A solid player who stands still and notes what is done to it.

var collision_radius := 0.5
var is_alive := true
## While true, every contact is a dodge.
var invincible := false
## Each as {amount, knockback, knockdown}.
var hits := []
## Each as {status, duration}.
var statuses := []


func take_damage(amount: int, knockback: Vector3, knockdown: bool) -> void:
	hits.append({"amount": amount, "knockback": knockback, "knockdown": knockdown})


func apply_status_effect(status: String, duration: float) -> void:
	statuses.append({"status": status, "duration": duration})


func is_invincible() -> bool:
	return invincible
