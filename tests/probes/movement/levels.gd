extends "res://tests/harness/probe.gd"
## Generated levels, several at a time. scripts/levels runs many more of them.

const Trial := preload("support/trial.gd")
const AT_A_TIME := 8


func test_every_enemy_reaches_a_player_who_is_never_moved():
	var first := int(_setting("FIRST_LEVEL", 1))
	var count := int(_setting("LEVELS", 16))
	time_limit = (Trial.SECONDS + 5) * count
	# A few courses bake with overlapping edges, and Godot Physics says so of two rays that meet.
	ProjectSettings.set_setting("navigation/3d/warnings/navmesh_edge_merge_errors", false)
	verdict.allow("Collisions between rays are not supported")
	use_table(Trial.entries())
	var map := get_viewport().find_world_3d().navigation_map
	NavigationServer3D.map_set_cell_size(map, Trial.Course.CELL.x)
	NavigationServer3D.map_set_cell_height(map, Trial.Course.CELL.y)

	var waiting := range(first, first + count)
	var running := {}
	var enemies := 0
	var failed := 0
	while waiting or running:
		for plot in AT_A_TIME:
			var trial: Trial = running.get(plot)
			if trial and trial.is_over():
				enemies += trial.enemies
				failed += int(not check(trial.faults.is_empty(), "\n".join(trial.faults)))
				running.erase(plot)
				trial.free()
			elif waiting and not trial:
				running[plot] = Trial.new(waiting.pop_front())
				running[plot].position = Vector3(plot % 3 - 1, 0, floori(plot / 3.0) - 1) * 150
				add_child(running[plot])
		await ticks(10)
	print("%d of %d levels failed, with %d enemies in all" % [failed, count, enemies])


func test_the_physics_engine_is_the_one_that_was_asked_for():
	var state := get_viewport().find_world_3d().direct_space_state
	check_eq("Jolt" in state.get_class(), OS.get_environment("PHYSICS") == "jolt", "using Jolt")


func _setting(variable: String, usual: int) -> int:
	return int(OS.get_environment(variable)) if OS.has_environment(variable) else usual
