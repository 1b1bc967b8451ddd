extends "res://tests/harness/probe.gd"
## What must hold for every kind of attack. A kind's probe gives its row and its geometry, and
## inherits these tests. The enemy stands at the origin, and attacks once, along +Z.

const TICK := 1.0 / 60
const TELEGRAPH := 0.7
## How far inside or outside the hit shape a graze or a miss is, in metres.
const MARGIN := 0.05
const RIG := {"atk_st": 0.5, "atk_lp": 0.4, "atk_ed": 0.6}
const DAMAGE := 18

var brain: EnemyBrain
var body: CharacterBody3D
var target: CharacterBody3D
var events: Recorder
var ground: StaticBody3D

## The kind's row of the table.
var row := {}
## How far away the target stands.
var distance := 6.0
## The signal after which the attack no longer follows its target.
var aim_signal := "strike_started"
## The seconds from the start of the strike to the hit.
var hit_time := 0.0
## A point on the edge of what is hit, from where the target stood, and the way out from it.
var edge := Vector3.ZERO
var outward := Vector3.RIGHT
## Whether the attack is out of the enemy's hands once its window has opened.
var is_released := false


func brain_variants():
	return BOTH_MOVERS


func before_each():
	ground = add_floor()
	target = add_target(Vector3(0, 0, distance))


## Starts the fight, with `changes` laid over the row, and waits for the telegraph.
func begin(changes := {}):
	var attack := changes.merged(row).merged({"id": "it", "damage_mult": 1.5, "knockback": 3})
	use_table({"foe": {"attacks": [attack]}})
	var stats := {"attack_base": 12, "attack_cooldown": 100}
	brain = add_enemy("foe", Vector3.ZERO, stats, CLIPS.merged(RIG))
	body = brain.get_parent()
	events = record(brain)
	await until_signal(events, "attack_started")


## Waits until the attack is over and its shots are down.
func finish():
	await until(func(): return brain.get_state() != EnemyBrain.ATTACKING, 10, "the attack's end")
	await until(func(): return events.count("shot_ended") == events.count("shot_released"))


## Puts a wall across the way, with its near face at `z`.
func block_at(z: float, height := 6.0):
	add_wall(Vector3(0, height / 2, z + 0.05), Vector3(20, height, 0.1))


## Leaves only the floor up to `z`, and an island under the target.
func cut_floor_at(z: float):
	ground.free()
	add_wall(Vector3(0, -0.5, z - 10), Vector3(20, 1, 20))
	add_wall(target.position + Vector3.DOWN * 0.5, Vector3.ONE)


func step_aside(margin: float):
	await until_signal(events, aim_signal)
	target.position += edge + outward * margin


func seconds_between(first: String, second: String) -> float:
	return (events.tick(second) - events.tick(first)) * TICK


func check_untouched():
	check_eq(target.hits, [], "the hits")
	check_eq(events.count("hit_landed") + events.count("hit_dodged"), 0, "the resolutions")


func check_ended_by(ending: String):
	var endings := events.names().filter(func(name): return name.begins_with("attack_"))
	check_eq(endings, ["attack_started", ending], "the attack's signals")
	check_eq(events.count("window_closed"), events.count("window_opened"), "the closed windows")


func test_hit():
	await begin({"knockdown": true})
	await finish()
	check_ended_by("attack_finished")
	check_eq(events.count("hit_dodged"), 0, "the dodges")
	if not check_eq([target.hits.size(), events.count("hit_landed")], [1, 1], "the hits"):
		return
	check_near(seconds_between("attack_started", "strike_started"), TELEGRAPH, 1.1 * TICK, "hold")
	check_near(seconds_between("strike_started", "hit_landed"), hit_time, 1.6 * TICK, "hit time")
	check_eq([target.hits[0].amount, target.hits[0].knockdown], [DAMAGE, true], "the hit")
	check_near(target.hits[0].knockback, Vector3(0, 0, 3), 0.01, "the knockback")
	var hit: Dictionary = events.args("hit_landed")[1]
	check_eq(events.args("hit_landed")[0], target, "who was hit")
	check_eq([hit.attack_id, hit.kind, hit.damage], ["it", row.kind, DAMAGE], "the signal's hit")


func test_hit_just_inside_the_edge():
	await begin()
	await step_aside(-MARGIN)
	await finish()
	check_eq(target.hits.size(), 1, "the hits")


func test_miss_just_outside_the_edge():
	await begin()
	await step_aside(MARGIN)
	await finish()
	check_untouched()
	check_ended_by("attack_finished")


func test_dodge_spends_the_attack_and_its_status():
	await begin({"status": {"name": "poison", "chance": 1, "duration": 5}})
	target.invincible = true
	await until_signal(events, "hit_dodged")
	target.invincible = false
	await finish()
	check_eq([target.hits, target.statuses], [[], []], "the hits and statuses")
	check_eq([events.count("hit_dodged"), events.count("hit_landed")], [1, 0], "the resolutions")
	check_ended_by("attack_finished")


func test_dodge_that_ends_before_the_contact_is_hit():
	await begin()
	target.invincible = true
	await until_signal(events, "strike_started")
	await seconds(hit_time - 4 * TICK)
	target.invincible = false
	await finish()
	check_eq([target.hits.size(), events.count("hit_dodged")], [1, 0], "the hits and dodges")


func test_interruption_in_the_telegraph():
	await begin()
	await seconds(0.3)
	brain.take_hit(1)
	check_eq(brain.get_state(), EnemyBrain.HURT, "the state")
	brain.can_attack = false
	await seconds(3)
	check_untouched()
	check_ended_by("attack_cancelled")
	check_eq(events.count("strike_started"), 0, "the strikes")


func test_interruption_by_death_in_the_windup():
	await begin()
	await until_signal(events, "strike_started")
	await seconds(0.2)
	brain.kill()
	await seconds(3)
	check_untouched()
	check_ended_by("attack_cancelled")
	check_eq([events.count("window_opened"), events.count("shot_released")], [0, 0], "releases")
	check_near(body.position, Vector3.ZERO, 0.1, "the body's place")


func test_interruption_in_the_window_stops_all_that_is_not_released():
	await begin()
	var place := target.position
	await until_signal(events, "strike_started")
	target.position.z += 1
	await until_signal(events, "window_opened")
	await ticks(1)
	brain.stagger()
	target.position = place
	await seconds(3)
	check_eq(target.hits.size(), int(is_released), "the hits")
	check_eq(events.count("window_closed"), 1, "the closed windows")
	check_ended_by("attack_cancelled")
	check_near(body.position.y, 0.0, 0.02, "the body's height")
