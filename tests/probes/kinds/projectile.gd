extends "base/kind.gd"


func _init():
	row = {"kind": "projectile", "hit_reach": 9}
	hit_time = 0.35 + (6 - 0.75) / 10
	edge = Vector3(0.75, 0, 0)
	is_released = true


func test_it_leaves_at_chest_height_and_flies_its_reach():
	await begin()
	await step_aside(1)
	await finish()
	check_eq(events.tick("shot_released"), events.tick("window_opened"), "the release")
	check_near(events.args("shot_released")[0], Vector3(0, 1.2, 0), 0.01, "the start")
	check_near(events.args("shot_ended")[0], Vector3(0, 1.2, 9), 0.01, "the end")
	check_eq(events.args("shot_ended")[1], "range", "the reason")


func test_a_wall_ends_it():
	await begin()
	block_at(3)
	await finish()
	check_untouched()
	check_eq(events.args("shot_ended")[1], "wall", "the reason")
	check_near(events.args("shot_ended")[0].z, 3, 0.3, "where it ends")


func test_the_first_contact_ends_it_even_if_dodged():
	await begin()
	var behind := add_target(Vector3(0, 0, 7.5))
	target.invincible = true
	await finish()
	check_eq([events.count("hit_dodged"), behind.hits], [1, []], "the dodges and the hits behind")
	check_eq(events.args("shot_ended")[1], "contact", "the reason")


func test_it_outlives_its_enemy():
	await begin()
	var director := record(brain.get_director())
	await until_signal(events, "shot_released")
	body.queue_free()
	await until_signal(director, "hit_landed")
	check_eq(director.args("hit_landed").slice(0, 2), [null, target], "the brain and the target")
	check_eq(target.hits[0].amount, DAMAGE, "the damage")
