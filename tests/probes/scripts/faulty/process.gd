extends "res://tests/harness/probe.gd"
## Faults that show only from outside Godot. ../harness.sh runs one at a time.


func test_cycle():
	var knot := RefCounted.new()
	knot.set_meta("self", knot)
	check(true)


func test_hang():
	check(true)
	OS.delay_msec(60000)


func test_early_exit():
	check(true)
	get_tree().quit()
	await ticks(10)
