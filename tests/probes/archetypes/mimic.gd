extends "support/bestiary.gd"

var mimic: Film


func before_each():
	super()
	mimic = film("bolix")
	approach(mimic, 3.6)
	await seconds(0.1)
	mimic.frames.clear()


func test_it_holds_its_disguise_but_for_a_sway():
	var disguise := mimic.pose()
	await until_clip(mimic, "wlk2", 100.0)
	check(not mimic.is_animated_on("stt"), "the disguise is one frame")
	await until_clip(mimic, "stt")
	await seconds(0.5)
	check(mimic.is_animated_on("wlk2"), "the sway is seen")
	check_eq(mimic.pose(), disguise, "the pose after it")
	check_eq(mimic.brain.get_state(), EnemyBrain.IDLE, "the state")
	check_near(mimic.body.position, Vector3.ZERO, 0.01, "its place")


func test_it_pops_out_at_its_reveal_range_and_attacks():
	approach(mimic, 3.4)
	await until(func(): return player.hits.size() == 1)
	check_eq(mimic.clips(), ["stt", "wlk1", "tk1", "atk"], "the clips")
	check(mimic.is_animated_on("stt"), "the disguise opens")
	check_played_in_place(mimic, "stt")


func test_it_hides_again_if_the_player_backs_off_in_time():
	var disguise := mimic.pose()
	approach(mimic, 3.4)
	await seconds(0.6)
	check(mimic.pose() != disguise, "it has begun to open")
	approach(mimic, 5.5)
	await seconds(2.0)
	check_eq(mimic.clips(), ["stt", "tk2", "stt"], "the clips")
	check_eq(mimic.pose(), disguise, "the pose")
	check_eq(mimic.brain.get_state(), EnemyBrain.IDLE, "the state")


func test_a_hit_from_afar_gives_it_away():
	approach(mimic, 10.0)
	mimic.brain.take_hit(1)
	await seconds(2.0)
	check_eq(mimic.clips(), ["dmg", "stt", "wlk1"], "the clips")
