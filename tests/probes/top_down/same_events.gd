extends "res://tests/harness/probe.gd"
## One table, one seed and one player, in 3D and from above: the same signals on the same ticks,
## with the same arguments.

const Field := preload("support/field.gd")
const MOVES := "res://tests/probes/saves/support/moves.json"
## Metres by which two places may differ.
const SLACK := 0.01

var _attacks := {}


func test_every_enemy_of_the_bestiary():
	var table := "res://data/enemy_attacks.json"
	EnemyAttackRegistry.load_table(table)
	for id in EnemyAttackRegistry.get_enemy_ids():
		var stats: EnemyBrainStats = load("res://data/enemies/%s.tres" % id)
		var cast := {id: [_fields_of(stats), _clips_of(stats.model_id)]}
		await _compare(table, cast, 40)
	var kinds := {}
	for id in _attacks:
		for attack in EnemyAttackRegistry.get_attacks(id):
			if attack.id in _attacks[id]:
				kinds[attack.kind] = true
	for kind in ["melee_arc", "lunge", "charge", "leap", "projectile", "lob"]:
		check(kind in kinds, "a %s has been compared" % kind)


func test_every_kind_of_move():
	for id in ["fencer", "mage", "seer", "king"]:
		await _compare(MOVES, {id: [{"id": id}, CLIPS], "imp": [{"id": "imp"}, CLIPS]}, 60)
	check_eq(_attacks.mage.size(), 8, "the mage's spells")


func test_the_boss_through_all_its_phases():
	expect_warning("which its rig lacks", ANY_TIMES)
	var cast := {}
	for id in ["forgemaster", "cinder"]:
		var body: Node = load("res://boss/%s.tscn" % id).instantiate()
		cast[id] = [_fields_of(body.get_node("EnemyBrain").enemy_data), _clips_of(id)]
		body.free()
	var story := await _compare("res://boss/table.json", cast, 240, 0.0135)
	var names := story.map(func(line): return line[2])
	check_eq(names.count("boss_phase_changed"), 2, "the changes of phase")
	check("summoned" in names and "death_finished" in names, "it summons, and dies")
	check(_attacks.forgemaster.size() >= 14, "most of its attacks: %s" % [_attacks.forgemaster])


## The first of the `cast`, which has [stats, clips] by id, fights. The second is what it summons.
func _compare(table: String, cast: Dictionary, length: int, harm := 0.04) -> Array:
	var id: String = cast.keys()[0]
	var stories := []
	for is_flat in [false, true]:
		var field := Field.new(is_flat)
		field.harm = harm
		var text := FileAccess.get_file_as_string(table)
		for other in cast.keys().slice(1):
			var scene := scratch_folder.path_join("%s_%s.tscn" % [other, is_flat])
			Field.Above.save(field.make(cast[other][0], cast[other][1]), scene)
			text = RegEx.create_from_string("res://[\\w/]+\\.tscn").sub(text, scene, true)
		EnemyAttackRegistry.load_table(write_file("table.json", text))
		add(field)
		field.enlist(field.make(cast[id][0], cast[id][1]))
		await ticks(2)
		stories.append(field.run(roundi(length / Field.TICK)))
		field.free()
	var same := 0
	while same < mini(stories[0].size(), stories[1].size()):
		if not _are_alike(stories[0][same], stories[1][same]):
			break
		same += 1
	check_eq(stories[1].slice(same, same + 1), stories[0].slice(same, same + 1), id + " from above")
	var started: Array = stories[1].filter(func(it): return it[2] == "attack_started")
	check(started.size() >= 3, id + " attacks")
	for line in started.filter(func(it): return it[1].begins_with(id)):
		_attacks.get_or_add(id, {})[line[3]] = true
	print("%s: %d signals alike" % [id, same])
	return stories[1]


func _are_alike(a, b) -> bool:
	if a is Array and b is Array and a.size() == b.size():
		return range(a.size()).all(func(index): return _are_alike(a[index], b[index]))
	return a.distance_to(b) <= SLACK if a is Vector2 and b is Vector2 else is_same(a, b) or a == b


func _fields_of(stats: EnemyBrainStats) -> Dictionary:
	var fields := {}
	for property in stats.get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			fields[property.name] = stats.get(property.name)
	return fields


func _clips_of(model_id: String) -> Dictionary:
	var model: Node = load("res://models/%s.glb" % model_id).instantiate()
	var player: AnimationPlayer = model.get_node("AnimationPlayer")
	var clips := {}
	for clip in player.get_animation_list():
		clips[clip] = player.get_animation(clip).length
	model.free()
	return clips
