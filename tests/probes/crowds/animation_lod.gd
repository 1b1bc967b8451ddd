extends "res://tests/harness/probe.gd"
## How often a rig is posed, by what the cameras see of it. The enemy walks toward +Z.

var director: EnemyDirector
var brain: EnemyBrain


func before_each():
	use_table({})
	add_floor(400)
	director = add(EnemyDirector.new())


func add_camera(at: Vector3, toward: Vector3, parent: Node = self) -> Camera3D:
	var camera := Camera3D.new()
	parent.add_child(camera)
	camera.look_at_from_position(at, toward)
	return camera


func poses_in_a_second() -> int:
	add_target(Vector3(0, 0, 14))
	brain = add_enemy()
	var pose: Node3D = brain.get_parent().get_node("Model/Pose")
	await ticks(20)
	var count := 0
	for _tick in 60:
		var before := pose.position
		await ticks(1)
		count += int(pose.position != before)
	return count


func test_with_no_camera_it_is_posed_on_every_tick():
	check_eq(await poses_in_a_second(), 60, "the poses")


func test_near_and_in_view_it_is_posed_on_every_tick():
	add_camera(Vector3(0, 8, -8), Vector3.ZERO)
	check_eq(await poses_in_a_second(), 60, "the poses")


func test_far_off_it_is_posed_twenty_times_a_second():
	add_camera(Vector3(0, 8, -80), Vector3.ZERO)
	check_eq(await poses_in_a_second(), 20, "the poses")


func test_far_off_but_zoomed_in_on_it_is_posed_on_every_tick():
	add_camera(Vector3(0, 8, -80), Vector3.ZERO).fov = 10
	check_eq(await poses_in_a_second(), 60, "the poses")


func test_unseen_it_is_posed_four_times_a_second():
	add_camera(Vector3(0, 8, -20), Vector3(0, 8, -30))
	check_eq(await poses_in_a_second(), 4, "the poses")


func test_the_other_half_of_a_split_screen_counts_as_seeing():
	add_camera(Vector3(0, 8, -20), Vector3(0, 8, -30))
	add_camera(Vector3(0, 8, -8), Vector3.ZERO, add(SubViewport.new()))
	check_eq(await poses_in_a_second(), 60, "the poses")


func test_it_can_be_switched_off():
	director.animation_lod = false
	add_camera(Vector3(0, 8, -20), Vector3(0, 8, -30))
	check_eq(await poses_in_a_second(), 60, "the poses")


func test_no_hit_moves_and_the_strike_is_posed_as_when_seen():
	var camera := add_camera(Vector3(0, 8, -20), Vector3.ZERO)
	add_target(Vector3(0, 0, 6))
	var fights := []
	for toward in [Vector3.ZERO, Vector3(0, 8, -30)]:
		camera.look_at(toward)
		await ticks(1)
		brain = add_enemy()
		var events := record(brain, ["hit_landed"])
		var pose: Node3D = brain.get_parent().get_node("Model/Pose")
		var poses := []
		brain.window_opened.connect(func(_id): poses.append(roundi(pose.position.x * 100)))
		await until_signal(events, "hit_landed", 3)
		fights.append([events.events.map(func(event): return event.tick), poses])
		brain.get_parent().free()
	check_eq(fights[1], fights[0], "the unseen fight's hit ticks and poses")
	check_eq(fights[0][1], [35, 35, 35], "the percent of the clip shown as the window opens")
