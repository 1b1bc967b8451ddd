extends "support/bestiary.gd"

var follower: Film
var leader: Film


func before_each():
	super()
	follower = film("korse")
	leader = film("akorse", Vector3(-4, 0, -2))
	leader.brain.can_attack = false
	approach(follower, 7.0)
	await ticks(2)


func test_a_follower_drops_its_shot_spins_homes_and_explodes():
	await until_clip(follower, "atk_sh")
	var signals := record(follower.brain)
	follower.frames.clear()
	leader.brain.kill()
	await until_signal(signals, "death_finished")

	var story := ["attack_cancelled", "hit_landed", "health_changed", "died", "death_finished"]
	check_eq(signals.names(), story, "the signals")
	check_eq(follower.clips(), ["atk_an", "atk_ji", "ded"], "the clips")
	check_played_in_place(follower, "atk_an")
	var fast: float = follower.brain.enemy_data.move_speed * 1.5
	check_near(follower.speed_of("atk_ji"), 1.2 * fast, 0.3, "its speed")
	check_eq(signals.args("hit_landed")[1].attack_id, "kamikaze", "what hit")
	check_near(follower.distance_to(player), 1.6 + 0.5, 0.02, "the distance of the blast")


func test_a_dodge_avoids_the_damage_and_not_the_explosion():
	var signals := record(follower.brain, ["hit_dodged", "hit_landed", "died"])
	player.invincible = true
	leader.brain.kill()
	await until_signal(signals, "died")
	check_eq(signals.names(), ["hit_dodged", "died"], "the signals")


func test_one_that_is_killed_on_the_way_does_not_explode():
	leader.brain.kill()
	await until_clip(follower, "atk_ji")
	follower.brain.kill()
	await seconds(2.0)
	check_eq(player.hits, [], "hits")


func test_other_leaders_and_far_followers_stay_calm():
	var calm := [film("akorse", Vector3(4, 0, 0)), film("korse", Vector3(-4, 0, -33))]
	await ticks(2)
	leader.brain.kill()
	await until_clip(follower, "atk_ji")
	for enemy in calm:
		check("atk_an" not in enemy.clips(), "%s does not spin" % enemy.brain.enemy_data.id)
