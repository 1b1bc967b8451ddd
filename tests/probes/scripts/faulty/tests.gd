extends "res://tests/harness/probe.gd"
## Each test but the last has one fault, which ../harness.sh expects the harness to report.

signal never


func test_check():
	check_eq(1, 2, "one")


func test_no_check():
	await ticks(1)


func test_error():
	check(true)
	push_error("stray")


func test_warning():
	expect_error("stray")
	push_error("stray")
	push_warning("stray")


func test_missing_warning():
	expect_warning("absent")


func test_repeated_warning():
	expect_warning("twice")
	push_warning("twice")
	push_warning("twice")


func test_script_error():
	check(true)
	await ticks(1)
	get_node_or_null("Nobody").queue_free()


func test_orphan():
	check(Node.new() != null)


func test_wait():
	await until(func(): return false, 0.1, "nothing")


func test_endless():
	time_limit = 1.0
	check(true)
	await never


func test_sound():
	expect_warning("declared")
	push_warning("declared")
