extends Node3D
## A level that leaves its enemy's health to the brain.

const Sentry := preload("sentry.gd")


func _on_hero_struck(enemy: Sentry, knockback: Vector3) -> void:
	enemy.brain.take_hit(35, knockback)
