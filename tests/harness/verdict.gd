extends RefCounted
## What one test checked and what it expects in the log. It outlives the test's scene.

var checks := 0

var _failures := []
var _expected := []
var _allowed := []


func fail(reason: String) -> void:
	_failures.append(reason)


func expect(severity: String, part: String, times: int) -> void:
	checks += 1
	_expected.append({"severity": severity, "part": part, "times": times})


## For what the engine itself may or may not warn of.
func allow(part: String) -> void:
	_allowed.append(part)


## Returns the reasons why the test failed, given all that was logged while it ran.
func conclude(logged: Array) -> Array:
	var is_allowed := func(entry): return _allowed.any(func(part): return part in entry.text)
	var unexpected := logged.filter(func(entry): return not is_allowed.call(entry))
	for expected in _expected:
		var fits := func(entry):
			return entry.severity == expected.severity and expected.part in entry.text
		var found := logged.filter(fits).size()
		unexpected = unexpected.filter(func(entry): return not fits.call(entry))
		if found == 0 if expected.times < 0 else found != expected.times:
			fail('the %s "%s" was logged %d times' % [expected.severity, expected.part, found])
	for entry in unexpected.slice(0, 5):
		fail("unexpected %s: %s" % [entry.severity, entry.text])
	if checks == 0 and _failures.is_empty():
		fail("checked nothing")
	return _failures
