extends RefCounted
## Records the signals of one object, each as {name, args, tick}. Ticks count from its creation.

## These come with every fight, and so are recorded only when they are asked for by name.
const ON_REQUEST := ["target_noticed", "target_lost"]

var events := []

var _start := Engine.get_physics_frames()


## Records `only` these signals, or else all that the object has beyond those of a Node3D.
func _init(source: Object, only := []) -> void:
	for info in source.get_signal_list():
		var is_usual: bool = not (
			ClassDB.class_has_signal("Node3D", info.name) or info.name in ON_REQUEST
		)
		if info.name in only if only else is_usual:
			source.connect(info.name, _note.bind(info.name))


func now() -> int:
	return Engine.get_physics_frames() - _start


func all(signal_name: String) -> Array:
	return events.filter(func(event): return event.name == signal_name)


func count(signal_name: String) -> int:
	return all(signal_name).size()


## The tick of the signal's first emission, or of a later one.
func tick(signal_name: String, index := 0) -> int:
	return all(signal_name)[index].tick


func args(signal_name: String, index := 0) -> Array:
	return all(signal_name)[index].args


## The signals' names in the order of emission, but for those `ignored`.
func names(ignored := ["state_changed"]) -> Array:
	var emitted := events.map(func(event): return event.name)
	return emitted.filter(func(signal_name): return signal_name not in ignored)


func clear() -> void:
	events.clear()


func _note(...arguments: Array) -> void:
	var signal_name: String = arguments.pop_back()
	events.append({"name": signal_name, "args": arguments, "tick": now()})
