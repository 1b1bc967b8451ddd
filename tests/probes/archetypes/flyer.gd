extends "support/bestiary.gd"

var roc: Film
var fsm: Dictionary


func before_each():
	super()
	roc = film("roc")
	fsm = EnemyAttackRegistry.get_fsm("roc")


func test_it_takes_off_during_its_display_stays_up_and_falls_when_it_dies():
	await seconds(6.0)
	check_near(heights().max(), 0.0, 0.01, "its height while idle")
	approach(roc, 10.0)
	await until_clip(roc, "stt")
	await seconds(roc.animator.get_animation("stt").length / 2)
	check_near(roc.body.position.y, fsm.hover_height / 2, 0.05, "its height half way")
	await until_clip(roc, "fly")
	check_played_in_place(roc, "stt")

	roc.frames.clear()
	await seconds(15.0)
	check(player.hits.size() > 1, "it attacks from the air")
	check_near(heights().min(), fsm.hover_height, 0.02, "its lowest")
	check_near(heights().max(), fsm.hover_height, 0.02, "its highest")
	roc.brain.kill()
	await seconds(1.0)
	check_near(roc.body.position.y, 0.0, 0.01, "its height when dead")


func test_it_swoops_in_fast_then_orbits_slowly_and_telegraphs_on_the_same_clip():
	roc.brain.can_attack = false
	approach(roc, 12.0)
	await seconds(10.0)
	var speed: float = roc.brain.enemy_data.move_speed
	check_eq(roc.clips(), ["stt", "fly", "tk"], "the clips")
	check_near(roc.speed_of("fly"), speed * fsm.charge_speed_mult, 0.15, "the swoop's speed")
	check_near(roc.speed_of("tk"), speed * fsm.walk_speed_mult, 0.1, "the orbit's speed")
	check_between(roc.distance_to(player), 2.0, 1.4 * fsm.standoff_range, "the orbit's radius")

	roc.brain.start_attack()
	await seconds(0.5)
	check_eq([roc.brain.get_phase(), roc.clip()], ["telegraph", "tk"], "the telegraph")


func heights() -> Array:
	return roc.frames.map(func(frame): return frame.position.y)
