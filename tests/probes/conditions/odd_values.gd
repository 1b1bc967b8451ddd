extends "res://tests/harness/probe_2d.gd"
## No value that a game gives the addon makes it panic, since on the Web that ends the game. Every
## property and argument is found by reflection. A complaint in the log is fine.

const NUMBERS := [NAN, INF, -INF, 0.0, -1.0, 1e30]
## Between them they fly, roll, shoot and leap.
const ENEMIES := {
	"flyer": {"archetype": "flyer_combo"},
	"roller": {"archetype": "roller"},
	"gunner": {"archetype": "quad_machine", "attacks": [{"id": "shot", "kind": "projectile"}]},
	"leaper": {"attacks": [{"id": "leap", "kind": "leap", "max_range": 9}]},
}

var _made := 0
var _scenery := 0


func before_each():
	use_table(ENEMIES)
	add_floor()
	add_slab()
	add_target(Vector3.ZERO)
	add_player(0)
	add(EnemyDirector.new()).name = "Director"
	_scenery = get_child_count()


func test_enemies():
	await _try_members(_enemy)


func test_stats():
	await _try_members(func(): return _enemy().enemy_data)


func test_guards():
	await _try_members(_guard)


func test_arcs():
	await _try_members(_open_arc)


func test_the_director():
	for number in NUMBERS:
		_one_of_each()
		await ticks(2)
		for use in _uses_of($Director, number):
			use.call($Director)
			await ticks(2)
		_check_and_clear(number)


func test_the_places_and_sizes_of_bodies():
	for number in NUMBERS:
		for property in ["position", "scale", "rotation", "velocity"]:
			var bodies := _one_of_each().map(func(brain): return brain.get_parent())
			bodies += [add_target(Vector3.RIGHT), add_player(1)]
			await ticks(20)
			for body in bodies:
				body.set(property, _values(typeof(body.get(property)), number)[0])
		await ticks(40)
		_check_and_clear(number)


func _one_of_each() -> Array:
	return ENEMIES.keys().map(_enemy.unbind(1)) + [_guard()]


func _enemy() -> Node:
	_made += 1
	var place := Vector3(2 + _made % 3, 0, 0).rotated(Vector3.UP, _made)
	return add_enemy(ENEMIES.keys()[_made % ENEMIES.size()], place)


func _guard() -> Node:
	_made += 1
	return add_guard(1 + _made % 3, 0, {"logic": ["officer", "soldier", "rat"][_made % 3]})


func _open_arc() -> Node:
	var arc: ArcHitArea = add(ArcHitArea.new())
	arc.open()
	return arc


## Each use gets two objects of its own: one before its first tick, and one in the fight.
func _try_members(make: Callable) -> void:
	for number in NUMBERS:
		var uses := _uses_of(make.call(), number)
		check(not uses.is_empty(), "it has members")
		var late := uses.map(make.unbind(1))
		await ticks(20)
		for index in uses.size():
			uses[index].call(make.call())
			uses[index].call(late[index])
		await ticks(40)
		_check_and_clear(number)


## A callable for each way to give an object like `sample` an odd value.
func _uses_of(sample: Object, number: float) -> Array:
	var uses := []
	var script: Script = sample.get_script()
	var type := sample.get_class()
	var properties := (
		script.get_script_property_list() if script else ClassDB.class_get_property_list(type, true)
	)
	for property in properties:
		for value in _values(property.type, number):
			uses.append(func(object): object.set(property.name, value))
	for method in [] if script else ClassDB.class_get_method_list(type, true):
		if method.name.trim_prefix("set_") in properties.map(func(it): return it.name):
			continue
		var usual: Array = method.args.map(func(it): return type_convert(1, it.type))
		for index in usual.size():
			for value in _values(method.args[index].type, number):
				var arguments := usual.duplicate()
				arguments[index] = value
				uses.append(func(object): object.callv(method.name, arguments))
	return uses


func _values(type: int, number: float) -> Array:
	var whole := int(clampf(number, -9e18, 9e18)) if not is_nan(number) else 1 << 31
	var values := {
		TYPE_NIL: [number],
		TYPE_INT: [whole],
		TYPE_FLOAT: [number],
		TYPE_VECTOR2: [Vector2.ONE * number],
		TYPE_VECTOR3: [Vector3.ONE * number],
		TYPE_STRING: ["é%s" % number],
		TYPE_STRING_NAME: [&""],
		TYPE_OBJECT: [null if number < 0 else self],
		TYPE_DICTIONARY: [{number: number, "attacks": [number], "atk": null}],
		TYPE_ARRAY: [[number, null]],
	}
	return values.get(type, [])


func _check_and_clear(number: float) -> void:
	var texts: Array = log_watcher.take().map(func(entry): return entry.text)
	var panics := {}
	for text in texts.filter(func(it): return "[panic" in it):
		panics[text.left(200)] = true
	check_eq(panics.keys(), [], "with %s, what panicked" % number)
	for node in get_children().slice(_scenery):
		node.free()
