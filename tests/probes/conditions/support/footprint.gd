extends RefCounted
## The memory in use, for the soaks.

## Godot's physics and our caches keep the most that they ever needed.
const MOST_GROWTH := {"objects": 50, "godot_kib": 2048, "process_kib": 16384}


static func measure() -> Dictionary:
	var footprint := {
		"objects": Performance.get_monitor(Performance.OBJECT_COUNT),
		"godot_kib": OS.get_static_memory_usage() / 1024,
	}
	# Only the system knows what the extension has allocated.
	if OS.get_name() == "Linux":
		var pages := FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().split(" ")[1]
		footprint.process_kib = int(pages) * 4
	return footprint


## The measures that have grown by too much.
static func leaks(before: Dictionary, after: Dictionary) -> Array:
	return after.keys().filter(func(key): return after[key] - before[key] > MOST_GROWTH[key])
