extends SceneTree
## Runs each `test_*` method of one probe in a fresh scene. scripts/lib/run-probe starts it, with
## the probe's path, a scratch folder and a part of a test's name, and reads its `probe:` lines.

const LogWatcher := preload("log_watcher.gd")

var _watcher := LogWatcher.new()
var _scratch := ""
var _returned := false


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	_scratch = arguments[1]
	_run_probe(arguments[0], arguments[2] if arguments.size() > 2 else "")


func _run_probe(path: String, only: String) -> void:
	await process_frame
	var script: GDScript = load(path)
	if script == null or not script.can_instantiate():
		quit(1)
		return
	var sample: Node = script.new()
	var variants: Array = sample.brain_variants()
	sample.free()

	print("probe: begin")
	OS.add_logger(_watcher)
	var tests := _tests_of(script)
	if tests.is_empty():
		_report("(the file)", ["has no test_* method"])
	for test in tests.filter(func(name): return only.is_empty() or only in name):
		for variant in variants:
			var label: String = test.trim_prefix("test_")
			if not variant.is_empty():
				label += " " + JSON.stringify(variant)
			_report(label, await _run_test(script, test, variant))
	OS.remove_logger(_watcher)
	print("probe: end")
	quit()


func _tests_of(script: GDScript) -> Array:
	var tests := []
	for method in script.get_script_method_list():
		if method.name.begins_with("test_") and method.name not in tests:
			tests.append(method.name)
	return tests


## Returns the reasons why the test failed.
func _run_test(script: GDScript, test: String, variant: Dictionary) -> Array:
	var residents := root.get_children()
	var orphans := Node.get_orphan_node_ids()
	var probe: Node = script.new()
	probe.brain_variant = variant
	probe.scratch_folder = _scratch
	probe.log_watcher = _watcher
	var verdict = probe.verdict
	root.add_child(probe)
	current_scene = probe

	_returned = false
	_call(probe, test)
	var frames := 0
	while not _returned and not _watcher.saw_script_error:
		if not is_instance_valid(probe):
			verdict.fail(
				"the probe was freed: set current_scene to another node before changing it"
			)
			break
		if frames > probe.time_limit * 60:
			verdict.fail("did not finish within time_limit, %s s" % probe.time_limit)
			break
		frames += 1
		await process_frame

	await _clean_up(residents)
	for id in Node.get_orphan_node_ids():
		if id not in orphans:
			verdict.fail("leaked the node %s" % instance_from_id(id))
	return verdict.conclude(_watcher.take())


func _call(probe: Node, test: String) -> void:
	await probe.before_each()
	await probe.call(test)
	_returned = true


func _clean_up(residents: Array) -> void:
	paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60
	# Twice: the first round may leave a deferred add_child behind.
	for _round in 2:
		for node in root.get_children():
			if node not in residents:
				node.queue_free()
		await process_frame
		await process_frame


func _report(label: String, failures: Array) -> void:
	print("probe: %s %s" % ["ok" if failures.is_empty() else "FAIL", label])
	for failure in failures:
		print("probe: - ", failure.replace("\n", "\nprobe: - "))
