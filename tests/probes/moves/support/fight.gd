extends "res://tests/harness/duel.gd"
## A duel as a game has it: the player's origin is in the middle of its capsule.

const Player := preload("player.gd")
const MORE_CLIPS := {"block": 0.5, "kneel": 0.8, "cheer": 0.6}
const STILL := {"stationary": true, "telegraph_hold": 0.2}


## An enemy that attacks only when it is told to. `sections` holds the table's other keys.
func fight(entry := {}, distance := 1.5, sections := {}):
	use_table({"foe": entry.merged({"attacks": [{"id": "swing"}], "fsm": STILL})}, sections)
	add_floor()
	target = add_player(Vector3(0, 0, distance))
	brain = add_enemy("foe", Vector3.ZERO, {}, CLIPS.merged(MORE_CLIPS))
	brain.can_attack = false
	body = brain.get_parent()
	events = record(brain)
	await ticks(2)
	events.clear()


func add_player(feet: Vector3) -> CharacterBody3D:
	return add(centred(Build.target(feet, Player)))


## Moves a character's origin to the middle of its capsule.
func centred(character: CharacterBody3D) -> CharacterBody3D:
	var rise: float = character.get_child(0).position.y
	for child in character.get_children().filter(func(it): return it is Node3D):
		child.position.y -= rise
	character.position.y += rise
	return character


## Starts an attack, and waits until it is over and `after` more seconds have passed.
func attack(id := "", after := 0.0):
	check(brain.start_attack(id), "the attack starts")
	await until(func(): return brain.get_state() != EnemyBrain.ATTACKING)
	await seconds(after)


func resolutions() -> Array:
	return events.names().filter(func(signal_name): return signal_name.begins_with("hit_"))


func script_of(source: String) -> GDScript:
	var made := GDScript.new()
	made.source_code = source
	made.reload()
	return made


func values(dictionary: Dictionary, keys: Array) -> Array:
	return keys.map(func(key): return dictionary[key])
