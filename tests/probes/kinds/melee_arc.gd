extends "base/kind.gd"


func _init():
	row = {"kind": "melee_arc", "hit_reach": 2, "hit_half_angle_deg": 45}
	distance = 1.8
	hit_time = 0.35
	edge = Vector3(0, 0, 0.7)
	outward = Vector3.BACK


func test_the_angle_is_measured_from_the_locked_facing():
	await begin()
	await until_signal(events, "strike_started")
	target.position = Vector3(0, 0, 2).rotated(Vector3.UP, deg_to_rad(47))
	await until_signal(events, "window_opened")
	await ticks(5)
	check_untouched()
	check_near(body.basis.z, Vector3.BACK, 0.001, "the facing")
	target.position = Vector3(0, 0, 2).rotated(Vector3.UP, deg_to_rad(-43))
	await ticks(2)
	check_eq(target.hits.size(), 1, "the hits")


func test_the_telegraph_follows_the_target():
	await begin()
	target.position = Vector3(1.8, 0, 0)
	await finish()
	check_near(target.hits[0].knockback, Vector3(3, 0, 0), 0.01, "the knockback")


func test_nothing_is_hit_after_the_window():
	await begin()
	await step_aside(1)
	await until_signal(events, "window_closed")
	check_near(seconds_between("strike_started", "window_closed"), 0.6, 1.1 * TICK, "the close")
	target.position.z = distance
	await finish()
	check_untouched()


func test_each_target_in_the_arc_is_resolved_for_itself():
	await begin()
	var dodger := add_target(Vector3(1.1, 0, 2))
	dodger.invincible = true
	var other := add_target(Vector3(-1.1, 0, 2))
	await finish()
	check_eq([target.hits.size(), other.hits.size(), dodger.hits.size()], [1, 1, 0], "the hits")
	check_eq(events.args("hit_dodged")[0], dodger, "who dodged")
