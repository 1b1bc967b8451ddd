extends Node
## Walks the hero round the clearing, away from the nearest imp, and dodges the shots that come
## near.

const Hero := preload("hero.gd")
const ROUND_RADIUS := 90.0
const WARY_WITHIN := 40.0
const DODGES_WITHIN := 22.0

@export var hero: Hero


func _physics_process(_delta: float) -> void:
	var at := hero.global_position
	var way := at.direction_to(Vector2.from_angle(at.angle() + 0.6) * ROUND_RADIUS) * 0.5
	var id := hero.hordes[0].find_nearest(at)
	if id >= 0:
		var away := at - hero.hordes[0].get_member_position(id)
		way += away.normalized() * maxf(1 - away.length() / WARY_WITHIN, 0)
	hero.steer = way.limit_length(1)
	for shot in hero.hordes[1].get_shot_positions():
		if shot.distance_to(at) < DODGES_WITHIN:
			hero.dodge()
