extends "support/bestiary.gd"

const ASLEEP := "waitc_re2_b_root"
const WAKING := "wake_re2_b_root"
const AWAKE := "waito_re2_b_root"
const ATTACKING := "attack_re2_b_root"

var lily: Film


func before_each():
	super()
	lily = film("poison_lily")


func test_it_wakes_tracks_the_player_and_sleeps_again():
	lily.brain.can_attack = false
	approach(lily, 8.2)
	await seconds(3.0)
	approach(lily, 7.8)
	await until_clip(lily, AWAKE)
	player.position = Vector3(-5, 0, -3)
	await seconds(0.5)
	check(lily.faces(player), "it faces the player")
	approach(lily, 8.2)
	await seconds(0.5)
	check_eq(lily.clips(), [ASLEEP, WAKING, AWAKE, ASLEEP], "the clips")
	check_played_in_place(lily, WAKING)


func test_it_spits_poison_from_afar_bites_up_close_and_never_loafs():
	var signals := record(lily.brain)
	approach(lily, 6.0)
	await until_signal(signals, "hit_landed")
	approach(lily, 1.8)
	await until_signal(signals, "hit_landed", 2)
	var attacks := signals.all("attack_started").map(func(event): return event.args[0])
	check_eq(attacks, ["poison_spit", "bite"], "the attacks")
	check_eq(player.statuses, [{"status": "poison", "duration": 5.0}], "the statuses")
	check_eq(lily.clips(), [WAKING, AWAKE, ATTACKING, AWAKE, ATTACKING], "the clips")
	var states := signals.all("state_changed").map(func(event): return event.args[1])
	check(EnemyBrain.LOAFING not in states, "it does not loaf")


func test_a_hit_wakes_it_and_cannot_move_it():
	await seconds(0.5)
	lily.brain.take_hit(1, Vector3(9, 0, 0))
	await seconds(1.0)
	lily.brain.kill()
	await seconds(0.5)
	check_eq(lily.clips(), [ASLEEP, "damege_re2_b_root", WAKING, "die_re2_b_root"], "the clips")
	check_near(lily.body.position, Vector3.ZERO, 0.01, "its place")
