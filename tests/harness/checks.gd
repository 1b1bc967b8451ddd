extends Node
## The checks and waits of a probe. A failed check is noted with its line, and the test goes on.

const Verdict := preload("verdict.gd")
## For `expect_error` and `expect_warning`: once or more.
const ANY_TIMES := -1

## Seconds of game time that a test may take. A long test raises it first thing.
var time_limit := 120.0
var verdict := Verdict.new()
var log_watcher: Logger
## An empty folder outside the project, removed after the probe.
var scratch_folder := ""


func check(holds: bool, what := "") -> bool:
	verdict.checks += 1
	if not holds:
		verdict.fail("%s: %s" % [_caller(), what if what else "check failed"])
	return holds


func check_eq(actual, expected, what := "") -> bool:
	var comparable := _family(actual) == _family(expected)
	var shown := [what, _show(actual), _show(expected)]
	return check(comparable and actual == expected, "%s is %s, expected %s" % shown)


## For numbers and vectors.
func check_near(actual, expected, tolerance: float, what := "") -> bool:
	var gap = actual - expected
	var size: float = absf(gap) if _family(gap) == TYPE_FLOAT else gap.length()
	return check(
		size <= tolerance, "%s is %s, expected %s ± %s" % [what, actual, expected, tolerance]
	)


func check_between(actual: float, low: float, high: float, what := "") -> bool:
	var shown := [what, actual, low, high]
	return check(low <= actual and actual <= high, "%s is %s, expected %s to %s" % shown)


## Declares that the test logs an error containing `part`. Any other error fails it.
func expect_error(part: String, times := 1) -> void:
	verdict.expect("error", part, times)


func expect_warning(part: String, times := 1) -> void:
	verdict.expect("warning", part, times)


## Waits until `count` physics ticks have begun. It resumes before the nodes' own processing.
func ticks(count: int) -> void:
	for _tick in count:
		await get_tree().physics_frame


func seconds(duration: float) -> void:
	await ticks(roundi(duration * Engine.physics_ticks_per_second))


## Waits until `condition` holds. It is a failed check if that takes over `limit` seconds.
func until(condition: Callable, limit := 10.0, what := "the condition") -> bool:
	var caller := _caller()
	verdict.checks += 1
	for _tick in roundi(limit * Engine.physics_ticks_per_second):
		if condition.call():
			return true
		await get_tree().physics_frame
	verdict.fail("%s: waited %s s for %s" % [caller, limit, what])
	return false


func _caller() -> String:
	for frame in get_stack():
		if frame.source.get_base_dir() != "res://tests/harness":
			return "%s:%d" % [frame.source.get_file(), frame.line]
	return "harness"


## Types of one family can be compared without a script error.
func _family(value) -> int:
	var alike := {TYPE_INT: TYPE_FLOAT, TYPE_STRING_NAME: TYPE_STRING, TYPE_NIL: TYPE_OBJECT}
	return alike.get(typeof(value), typeof(value))


func _show(value) -> String:
	return '"%s"' % value if _family(value) == TYPE_STRING else str(value)
