extends "hero.gd"
## The sparring partner, with the one method that enemies need of a player.


func take_damage(amount: int) -> void:
	health.lose(amount)
