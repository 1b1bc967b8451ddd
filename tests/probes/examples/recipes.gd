extends "res://tests/harness/probe.gd"
## Each sample of docs/recipes.md, read from the page and run.

const Above := preload("res://tests/harness/build_top_down.gd")


func test_every_recipe_has_a_test():
	for section in _page().split("\n## ").slice(1):
		var title := section.get_slice("\n", 0)
		check(has_method("test_" + title.to_lower().replace("-", " ").to_snake_case()), title)


func test_a_combo():
	_use_table("A combo")
	add_floor()
	var player := add_target(Vector3(0, 0, 1.5))
	var events := record(add_enemy("knight"), ["attack_started"])
	await until(func(): return player.hits.size() == 2, 20, "two hits")
	check_eq(
		[events.args("attack_started")[0], events.args("attack_started", 1)[0]], ["cut", "chop"]
	)
	check_eq(player.hits[1].amount, player.hits[0].amount * 2, "the chop's damage")


func test_a_parry():
	_use_table("A combo")
	add_floor()
	var player := add_target(Vector3(0, 0, 1.5), _script("A parry"))
	var brain := add_enemy("knight")
	var events := record(brain, ["hit_parried", "attack_cancelled", "hit_landed"])
	brain.attack_started.connect(func(..._arguments): player.parry())
	await until_signal(events, "hit_landed")
	check(player.health < 100, "a parry that comes too early is hit")
	brain.window_opened.connect(func(..._arguments): player.parry())
	var health: int = player.health
	await until_signal(events, "attack_cancelled")
	check_eq([events.count("hit_parried"), player.health], [1, health])


func test_a_boss():
	_use_table("A boss")
	add_floor()
	add_target(Vector3(0, 0, 2))
	var brain := add_enemy("giant", Vector3.ZERO, {"hp_base": 1000})
	var events := record(brain, ["attack_started"])
	await until_signal(events, "attack_started")
	brain.take_hit(90)
	await seconds(2)
	var health: float = brain.get_health()
	brain.take_hit(250)
	check_near(health - brain.get_health(), 500, 0.01, "the damage that it takes then")
	await until(func(): return brain.get_boss_phase() == "furious", 5, "its fury")
	await until(func(): return brain.get_attack_id() == "stomp", 40, "its stomp")


func test_a_save():
	_use_table("A combo")
	var level: Node3D = _script("A save").new()
	var player := Build.target(Vector3(0, 0, 1.5))
	var director := EnemyDirector.new()
	var brain := Build.enemy(Vector3.ZERO, {"id": "knight"}, CLIPS)
	player.name = "Player"
	director.name = "EnemyDirector"
	for node in [director, Build.ground(20), player, brain.get_parent()]:
		level.add_child(node)
	add(level)
	await until(func(): return brain.get_attack_id() == "chop", 20, "the chop")
	var path := write_file("game.save", "")
	level.save_game(path)
	player.position.z = 9
	await until(func(): return brain.get_attack_id() == "", 20, "its end")
	level.load_game(path)
	check_eq([brain.get_attack_id(), player.position.z], ["chop", 1.5])
	expect_error("ERR_INVALID_DATA")
	level.load_game(write_file("cut.save", ""))


func test_co_op():
	_use_table("A combo")
	var server := ENetMultiplayerPeer.new()
	server.set_bind_ip("127.0.0.1")
	server.create_server(0)
	var client := ENetMultiplayerPeer.new()
	client.create_client("127.0.0.1", server.host.get_local_port())
	var host := _peer_world("Host", server)
	var guest := _peer_world("Guest", client)
	await until_signal(record(guest, ["attack_started"]), "attack_started")
	check_eq([host.puppet, guest.puppet, guest.get_attack_id()], [false, true, "cut"])
	for brain in [host, guest]:
		var world: Node = brain.get_viewport()
		var path := world.get_path()
		world.free()
		get_tree().set_multiplayer(null, path)


func test_top_down():
	_use_table("A combo")
	var player := add(Above.player(Vector2(0, 4)))
	var body := Above.character(_script("Top-down").new(), Vector2.ZERO)
	var sprite := AnimatedSprite2D.new()
	sprite.sprite_frames = Above.frames({"walk_down": 0.6, "attack_down": 1, "attack_side": 1})
	body.add_child(sprite)
	add(body)
	await until(func(): return player.hits.size() == 2, 20, "two hits")
	check_eq([body.brain.get_attack_id(), sprite.animation], ["chop", &"attack_down"])


func test_a_horde():
	_use_table("A horde")
	var player := add(Above.player(Vector2.ZERO))
	var level: Node2D = _script("A horde").new()
	level.frames = Above.frames({"walk": 0.6, "attack": 0.8})
	add(level)
	check_eq(level.imps.get_count(), 5000)
	await until(func(): return player.hits.size() > 0, 20, "a hit")
	level.blast(player.position)
	check_between(level.imps.get_count(), 4800, 4999, "those left after the blast")


## A world with its own peer, a player and the recipe's enemy, whose brain it returns.
func _peer_world(title: String, peer: MultiplayerPeer) -> EnemyBrain:
	var world := SubViewport.new()
	world.name = title
	world.own_world_3d = true
	add(world)
	get_tree().set_multiplayer(SceneMultiplayer.new(), world.get_path())
	world.multiplayer.multiplayer_peer = peer
	var brain := Build.enemy(Vector3.ZERO, {"id": "knight"}, CLIPS)
	brain.get_parent().name = "Knight"
	brain.get_parent().set_script(_script("Co-op"))
	for node in [Build.ground(20), Build.target(Vector3(0, 0, 1.5)), brain.get_parent()]:
		world.add_child(node)
	return brain


func _use_table(title: String) -> void:
	check(EnemyAttackRegistry.load_table(write_file("table.json", _sample(title, "json"))), title)


func _script(title: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = _sample(title, "gdscript")
	check_eq(script.reload(), OK, title)
	return script


func _sample(title: String, language: String) -> String:
	var section := _page().get_slice("\n## %s\n" % title, 1).get_slice("\n## ", 0)
	return section.get_slice("```%s\n" % language, 1).get_slice("```", 0)


func _page() -> String:
	return FileAccess.get_file_as_string("res://docs/recipes.md")
