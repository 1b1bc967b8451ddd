extends "res://tests/harness/probe_2d.gd"
## Saves, rollbacks and puppets in 2D.

const LOGICS := {
	"swordsman": {"attacks": [{"id": "cut"}], "touch_damage": 1},
	"gunner": {"attacks": [{"id": "shoot", "kind": "projectile", "max_range": 8}]},
	"bomber": {"attacks": [{"id": "bomb", "kind": "lob", "max_range": 8}]},
}


class Level:
	extends SubViewport
	var director := EnemyDirector.new()
	var player := Build2D.player(Vector2.ZERO)
	var brains := []
	var tick := 0
	var story := []

	func _init(order: Array, properties: Dictionary) -> void:
		own_world_3d = true
		director.manual_step = true
		director.seed = 7
		for node in [director, Build2D.slab(-200, 200, 0), player]:
			add_child(node)
		brains.resize(3)
		for place: int in order:
			var own := properties.merged({"logic": LOGICS.keys()[place], "seed": 0})
			brains[place] = Build2D.guard(Vector2(-2 - place, 0), own)
			brains[place].get_parent().name = "Guard%d" % place
			add_child(brains[place].get_parent())
			for info in ClassDB.class_get_signal_list("EnemyBrain2D", true):
				brains[place].connect(info.name, _note.bind(info.name, place))

	func run(count: int) -> Array:
		story = []
		for _tick in count:
			tick += 1
			player.position.x = sin(tick / 90.0) * 3 * TILE
			if tick % 70 == 0:
				brains[tick % 3].take_hit(floori(tick / 30.0), Vector2(-60, 0))
			director.step(1.0 / 30)
		return story + [brains.filter(is_instance_valid).map(_looks)]

	func load_from(other: Level) -> void:
		tick = other.tick
		director.load_state(other.director.save_state())

	func _looks(brain: EnemyBrain2D) -> Array:
		var art: AnimatedSprite2D = brain.get_node("../Sprite")
		return [
			brain.get_parent().position, art.animation, art.frame, art.flip_h, brain.is_asleep()
		]

	func _note(...arguments: Array) -> void:
		story.append(arguments.filter(func(value): return typeof(value) < TYPE_OBJECT))


func before_each():
	use_logics(LOGICS)


func test_guards_replay_alike_in_whatever_order_they_were_added():
	var level := await _open()
	var never_saved := await _open([2, 1, 0])
	var past := [level.director.fight_state]
	var story := []
	for tick in range(1, 900):
		if not check_eq(level.run(1), never_saved.run(1), "tick %d" % tick):
			break
		story += level.story
		past = (past + [level.director.fight_state]).slice(-9)
		var state_hash := level.director.get_state_hash()
		level.director.replaying = true
		level.director.fight_state = past[0]
		level.tick = tick + 1 - past.size()
		level.run(past.size() - 1)
		level.director.replaying = false
		if not check_eq(level.director.get_state_hash(), state_hash, "the hash on tick %d" % tick):
			break
	for word in ["landed", "contact", "cut"]:
		check(word in str(story), word)


func test_a_new_level_goes_on_from_any_tick_in_silence():
	var first := await _open()
	for _save in 25:
		first.run(7)
		var second := await _open()
		second.load_from(first)
		check_eq(second.story, [], "signals")
		check_eq(second.run(0), first.run(0), "the looks at once")
		check_eq(second.run(12), first.run(12))
		second.queue_free()


func test_a_shot_lands_when_its_guard_is_gone():
	var first := await _open()
	while not first.run(1).any(func(event): return event.slice(1) == ["shot_released", 2]):
		check(first.tick < 600, "a bomb")
	var second := await _open()
	for level in [first, second]:
		level.brains.map(func(brain): brain.get_parent().free())
		level.player.hits.clear()
	second.load_from(first)
	for level in [first, second]:
		level.player.position = first.player.position
		level.director.step(2)
	check(first.player.hits.size() > 0, "a hit")
	check_eq(second.player.hits, first.player.hits)


func test_a_sleeper_sleeps_on():
	var levels := [await _open(), await _open()]
	for level in levels:
		var camera := Camera2D.new()
		camera.position.x = 150 * TILE
		level.add_child(camera)
	levels[0].player.position.y = -99 * TILE
	levels[0].run(3)
	check(levels[0].brains[0].is_asleep(), "asleep")
	levels[1].load_from(levels[0])
	await ticks(2)
	check_eq(levels[1].run(5), levels[0].run(5))


func test_a_client_shows_every_attack_and_deals_no_damage():
	var host := await _open()
	var client := await _open([0, 1, 2], {"puppet": true})
	var stories := [[], []]
	for tick in 630:
		stories[0] += host.run(1 if tick < 600 else 0)
		for place in 3 if tick % 10 else 0:
			client.brains[place].puppet_state = host.brains[place].puppet_state
		stories[1] += client.run(1)
	for place in 3:
		var is_start := func(event): return event.slice(1) == ["attack_started", place]
		check(stories[0].filter(is_start).size() > 1, "the host's attacks")
		check_eq(stories[1].filter(is_start), stories[0].filter(is_start))
		check_eq(client.brains[place].get_health(), host.brains[place].get_health())
		check_near(feet(client.brains[place]), feet(host.brains[place]), 0.01)
	check("shot_ended" in str(stories[1]), "shots")
	check_eq(client.player.hits, [])


func _open(order := [0, 1, 2], properties := {}) -> Level:
	var level: Level = add(Level.new(order, properties))
	await ticks(2)
	return level
