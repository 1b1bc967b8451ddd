extends "res://tests/harness/checks.gd"
## The base of every probe. Each `test_*` method runs on a new instance, which is the current scene.

const Build := preload("build.gd")
const Recorder := preload("recorder.gd")
## The clips of an enemy for which a test names none, in seconds.
const CLIPS := {"wat": 1.0, "wlk": 1.0, "run": 1.0, "atk": 1.0, "dmg": 0.3, "ded": 1.0}
## For `brain_variants`: both ways in which a brain can move its body.
const BOTH_MOVERS := [{"use_move_and_slide": false}, {"use_move_and_slide": true}]

## The one of `brain_variants` that this run of the test is for.
var brain_variant := {}

var _recorders := []


## Override it to run each test once for each set of properties, which `add_enemy` gives its brains.
func brain_variants() -> Array:
	return [{}]


## Override it to set the scene for every test. It may wait.
func before_each():
	pass


func add(node: Node) -> Node:
	add_child(node)
	return node


## A floor whose top is at y = 0.
func add_floor(side := 100.0) -> StaticBody3D:
	return add(Build.ground(side))


func add_wall(centre: Vector3, size: Vector3) -> StaticBody3D:
	return add(Build.box(centre, size))


## A solid member of the group `player`: see target.gd, or give it a script of your own.
func add_target(at: Vector3, script: Script = Build.Target) -> Node:
	return add(Build.target(at, script))


## An enemy that faces +Z. Returns its brain, whose parent is the body.
func add_enemy(id := "", at := Vector3.ZERO, stats := {}, clips := CLIPS) -> Node:
	var brain := Build.enemy(at, stats.merged({"id": id}), clips)
	for property in brain_variant:
		brain.set(property, brain_variant[property])
	add_child(brain.get_parent())
	return brain


## Records the object's signals until the test ends.
func record(source: Object, only := []) -> Recorder:
	_recorders.append(Recorder.new(source, only))
	return _recorders.back()


## Waits until the recorder has seen the signal `times` times, for `limit` seconds at most.
func until_signal(recorder: Recorder, signal_name: String, times := 1, limit := 20.0) -> bool:
	return await until(func(): return recorder.count(signal_name) >= times, limit, signal_name)


## Writes text, or a dictionary as JSON, to a scratch file and returns its path.
func write_file(file_name: String, content) -> String:
	var path := scratch_folder.path_join(file_name)
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_string(content if content is String else JSON.stringify(content, "  ", false))
	file.close()
	return path


## Makes a table of these entries the active one, which it stays for the file's later tests.
## `sections` holds the table's other keys, such as `defaults`.
func use_table(enemies: Dictionary, sections := {}) -> String:
	var table := sections.merged({"schema_version": 1, "enemies": enemies})
	var path := write_file("enemy_attacks.json", table)
	if not EnemyAttackRegistry.load_table(path):
		verdict.fail("the table did not load")
	return path
