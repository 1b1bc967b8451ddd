extends "res://tests/harness/probe.gd"
## Saves, rollback and puppets, for enemies that are seen from above.

const Field := preload("support/field.gd")
const MOVES := "res://tests/probes/saves/support/moves.json"
const ALL := ["fencer", "imp", "king", "mage", "seer"]


func before_each():
	var imp := Field.Above.enemy(Vector2.ZERO, {"id": "imp"}, CLIPS)
	imp.seed = 0
	var scene := Field.Above.save(imp.get_parent(), scratch_folder.path_join("imp.tscn"))
	var text := FileAccess.get_file_as_string(MOVES).replace("res://imp.tscn", scene)
	text = text.replace('"imp": {', '"imp": { "touch_damage": 2,')
	EnemyAttackRegistry.load_table(write_file("moves.json", text))


func test_a_save_goes_on_alike_in_the_same_level_and_in_a_new_one():
	var field := await _open(ALL)
	var heard := ""
	for _save in 6:
		heard += str(field.run(131))
		var saved_on := field.tick
		var bytes := field.director.save_state()
		var looks := _looks(field)
		var expected := [field.run(100), _looks(field), field.director.get_state_hash()]
		var other := await _open(ALL)
		for loader: Field in [field, other]:
			loader.tick = saved_on
			check(loader.director.load_state(bytes), "it loads")
			check_eq(_looks(loader), looks, "what is seen")
			check_eq([loader.run(100), _looks(loader), loader.director.get_state_hash()], expected)
		other.free()
	check("summoned" in heard and "shot_released" in heard, "the fight had summons and shots")


func test_rolling_back_on_every_tick_changes_nothing():
	var straight := await _open(ALL)
	var rolled := await _open(ALL)
	var saves := []
	for tick in 400:
		straight.step()
		saves.append(rolled.director.save_state())
		if tick >= 5:
			rolled.director.replaying = true
			rolled.tick = tick - 5
			rolled.director.load_state(saves[tick - 5])
			rolled.run(5)
			rolled.director.replaying = false
		rolled.step()
	check_eq(rolled.director.get_state_hash(), straight.director.get_state_hash())
	check_eq(_looks(rolled), _looks(straight))


func test_a_puppet_shows_every_attack_where_the_host_is_and_deals_no_damage():
	var host := await _open(["fencer", "imp", "mage"])
	var client := await _open(["fencer", "imp", "mage"])
	client.harm = 0
	var most_shots := 0
	for tick in 930:
		if tick < 900:
			host.step()
		else:
			host.director.step(0)
		for place in 3:
			client.brains[place].puppet = true
			if (tick + place) % 10:
				client.brains[place].puppet_state = host.brains[place].puppet_state
		client.step()
		most_shots = maxi(most_shots, client.director.get_shots().size())
	for place in 3:
		var puppet: EnemyBrainTopDown = client.brains[place]
		var own: EnemyBrainTopDown = host.brains[place]
		check(_attacks(host, own).size() > 3, "the host's attacks")
		check_eq(_attacks(client, puppet), _attacks(host, own))
		check_near(puppet.get_parent().position, own.get_parent().position, 0.1)
		check_near(puppet.facing, own.facing, 0.05)
		check_eq(puppet.get_node("../Sprite").animation, own.get_node("../Sprite").animation)
	check(most_shots > 1, "shots")
	check_eq(client.player.hits, [])


func _open(ids: Array) -> Field:
	var field: Field = add(Field.new(true))
	field.level.add_child(Field.Above.wall(Vector2(0, -7), Vector2(8, 0.2)))
	for id in ids:
		var at := Vector2(field.brains.size() * 1.5 - 3, -2)
		field.enlist(field.make({"id": id, "attack_cooldown": 0.5}, CLIPS, at))
	await ticks(2)
	return field


func _looks(field: Field) -> Array:
	var lines := []
	for brain in field.find_children("", "EnemyBrainTopDown", true, false):
		var sprite: AnimatedSprite2D = brain.get_node("../Sprite")
		# No frame passes in which a dead decoy could be freed.
		if brain.get_state() != brain.DEAD or brain in field.brains:
			var facts := [sprite.global_position, brain.facing, sprite.animation, sprite.frame]
			lines.append("%s %s" % [brain.state_id, facts])
	lines.sort()
	return lines + field.director.get_shots().map(func(shot): return shot.position)


func _attacks(field: Field, brain: Node) -> Array:
	var is_own := func(line): return line[1] == brain.state_id and line[2] == "attack_started"
	return field.story.filter(is_own).map(func(line): return line[3])
