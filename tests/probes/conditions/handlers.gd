extends "support/duel.gd"
## Each kind of mischief, done from every signal and callback through which a game's code can run.

const Audit := preload("support/audit.gd")
const TICK := 0.05
const CALLBACKS := [
	"is_alive",
	"is_invincible",
	"take_damage",
	"apply_status_effect",
	"take_technique_hit",
	"answer_hit",
	"set_held"
]
const HOOKED_TARGET := """extends CharacterBody3D
var hook: Callable
var answer := "hit"
func is_alive(): hook.call("is_alive"); return true
func is_invincible(): hook.call("is_invincible"); return answer == "dodged"
func answer_hit(_hit): hook.call("answer_hit"); return answer
func set_held(_holder): hook.call("set_held")
func take_damage(_amount): hook.call("take_damage")
func apply_status_effect(_status, _duration): hook.call("apply_status_effect")
func take_technique_hit(_amount, _technique): hook.call("take_technique_hit")
"""
const HOOKED_ARROW := """extends Node3D
func _ready(): get_tree().call_group("player", "emit_signal", "arrow_ready")
"""
const HOOKED_SUMMONS := """extends CharacterBody3D
func _ready(): get_tree().call_group("player", "emit_signal", "summons_ready")
"""
const TRAITS := {
	"guard": {},
	"poise": {"max": 1},
	"parts": {"horn": {"health": 1}},
	"phases": [{"id": "first"}, {"id": "second", "model_id": "grown"}],
	"gems": {"respawn_delay": 0},
}

var _level: Node3D
var _director: EnemyDirector
var _player: Node
## The one whose signals set the mischief off, and another that attacks on the same ticks.
var _brains := []
var _audits := []
var _hook := ""
var _mischief: Callable
var _has_fired := false
var _target_script := script_of(HOOKED_TARGET)
var _arrow := PackedScene.new()


func before_each():
	var melee := {"id": "swing", "status": {"name": "poison"}}
	var cast := {"id": "cast", "kind": "projectile", "tech": "barta", "max_range": 8, "gem": "red"}
	var events := [
		{"at": 0.1, "cue": "growl"},
		{"at": 0.2, "hit": {"shape": "circle", "hold": 0.2}},
		{"at": 0.6, "summon": {"scene": _save_summons(), "radius": 6}},
	]
	var rite := {"id": "rite", "kind": "none", "opener": false, "events": events}
	use_table({"it": TRAITS.merged({"attacks": [melee, cast, rite]})}, {"defaults": DEFAULTS})
	var arrow := Node3D.new()
	arrow.set_script(script_of(HOOKED_ARROW))
	_arrow.pack(arrow)
	arrow.free()


func test_hurting_enemies():
	await _from_everywhere(func(): _brains.map(func(brain): brain.take_hit(1, Vector3.ONE)))


func test_killing_enemies():
	await _from_everywhere(func(): _brains.map(func(brain): brain.kill()))


func test_resetting_enemies():
	await _from_everywhere(func(): _brains.map(func(brain): brain.reset()))


func test_cancelling_and_starting_attacks():
	var again := func(brain):
		brain.cancel_attack()
		brain.start_attack()
	await _from_everywhere(func(): _brains.map(again))


func test_queueing_enemies_for_freeing():
	await _from_everywhere(func(): _brains.map(func(brain): body_of(brain).queue_free()))


func test_killing_and_freeing_another_enemy_at_once():
	var remove := func():
		_brains[1].kill()
		body_of(_brains[1]).free()
	await _from_everywhere(remove, func(): return _audits[1].state == EnemyBrain.DEAD)


func test_freeing_the_attacker_from_the_targets_side():
	var hooks := (
		CALLBACKS + ["hit_handler", "technique_handler", "director_hit_landed", "summons_ready"]
	)
	await _from_everywhere(func(): body_of(_brains[0]).free(), Callable(), hooks)


func test_freeing_the_target():
	var own_calls := CALLBACKS + ["arrow_ready", "summons_ready"]
	await _from_everywhere(func(): _player.call("queue_free" if _hook in own_calls else "free"))


func test_freeing_the_director():
	await _from_everywhere(func(): _director.queue_free())


func test_reparenting_enemies():
	var move := func(brain):
		var parent := Node3D.new()
		parent.position.x = 50
		_level.add_child(parent)
		body_of(brain).reparent(parent)
	var is_near := func(): return body_of(_brains[0]).global_position.length() < 10
	await _from_everywhere(func(): _brains.map(move), is_near)


func test_pooling_enemies():
	var recycle := func(brain):
		_level.remove_child(body_of(brain))
		brain.reset()
		_level.add_child(body_of(brain))
	await _from_everywhere(func(): _brains.map(recycle))


func test_swapping_models():
	var swap := func(brain):
		brain.get_node("../Model").free()
		body_of(brain).add_child(Build.rig({"Attack": 0.5}))
		brain.refresh()
	await _from_everywhere(func(): _brains.map(swap))


func test_spawning_enemies():
	var spawn := func(): _add_audited(Vector3(1, 0, 0)).start_attack()
	await _from_everywhere(spawn, func(): return _audits[2].attacks > 0)


func test_loading_another_table():
	await _from_everywhere(func(): EnemyAttackRegistry.load_table(_table_path()))


func test_changing_the_scene():
	var empty := PackedScene.new()
	var root := Node.new()
	empty.pack(root)
	root.free()
	var change := func():
		get_tree().change_scene_to_packed(empty)
		_audits.clear()
	await _from_everywhere(change, func(): return not is_instance_valid(_level))


func test_when_a_level_is_freed_only_nodes_that_outlive_it_hear_of_the_attacks_end():
	_build_level()
	var heard := []
	_brains[0].attack_cancelled.connect(func(id): heard.append([self, id]))
	var helper := record(_brains[0], ["attack_cancelled"])
	_brains[0].start_attack("swing")
	_level.free()
	check_eq(heard, [[self, "swing"]])
	check_eq(helper.events, [])


func test_handlers_that_set_each_other_off_for_ever_do_not_hang_the_game():
	expect_warning("keep setting each other off")
	var brain := add_fighter()
	brain.damaged.connect(func(_amount): brain.take_hit(0))
	brain.take_hit(1)
	check_eq(brain.get_health(), 99)


func test_a_handler_that_always_attacks_again_lets_its_enemy_be_freed():
	var brain := add_fighter()
	var audit := Audit.new(brain)
	brain.attack_cancelled.connect(func(_id): brain.start_attack())
	brain.start_attack()
	body_of(brain).queue_free()
	await ticks(2)
	check_eq(audit.compare(null), [])


func _table_path() -> String:
	return scratch_folder.path_join("enemy_attacks.json")


func _save_summons() -> String:
	var brain := Build.enemy(Vector3.ZERO, {}, {})
	var body := body_of(brain)
	brain.autonomous = false
	brain.owner = body
	body.set_script(script_of(HOOKED_SUMMONS))
	var packed := PackedScene.new()
	packed.pack(body)
	body.free()
	var path := scratch_folder.path_join("summons.tscn")
	ResourceSaver.save(packed, path)
	return path


func _all_hooks() -> Array:
	var signals := ClassDB.class_get_signal_list("EnemyBrain", true).map(func(it): return it.name)
	var of_others := [
		"director_hit_landed", "arc_hit", "arc_dodged", "arrow_ready", "summons_ready"
	]
	return signals + CALLBACKS + of_others + ["hit_handler", "technique_handler"]


func _from_everywhere(mischief: Callable, outcome := Callable(), hooks := _all_hooks()) -> void:
	_mischief = mischief
	for hook: String in hooks:
		_hook = hook
		_has_fired = false
		_build_level()
		await ticks(2)
		_play_every_signal()
		await ticks(3)
		check(_has_fired, "%s has run" % hook)
		check(outcome.is_null() or outcome.call(), "the outcome from %s" % hook)
		for index in _audits.size():
			check_eq(_audits[index].compare(_brains[index]), [], "the faults from %s" % hook)
		_hook = ""
		get_tree().unload_current_scene()


func _build_level() -> void:
	_level = Node3D.new()
	get_tree().root.add_child(_level)
	get_tree().current_scene = _level
	_director = EnemyDirector.new()
	_director.manual_step = true
	_director.hit_handler = _fire.bind("hit_handler").unbind(3)
	_director.technique_handler = _fire.bind("technique_handler").unbind(1)
	_director.hit_landed.connect(_fire.bind("director_hit_landed").unbind(3))
	_player = Build.target(NEAR * 1.4, _target_script)
	_player.hook = _fire
	for hook in ["arrow_ready", "summons_ready"]:
		_player.add_user_signal(hook)
		_player.connect(hook, _fire.bind(hook))
	for node in [Build.ground(200), _director, _player]:
		_level.add_child(node)
	_brains = []
	_audits = []
	var brain := _add_audited(Vector3(-0.5, 0, 0))
	_add_audited(Vector3(0.5, 0, 0))
	brain.projectile_scene = _arrow
	for info in ClassDB.class_get_signal_list("EnemyBrain", true):
		brain.connect(info.name, func(..._all): _fire(info.name))
	var arc := ArcHitArea.new()
	body_of(brain).add_child(arc)
	arc.hit.connect(_fire.bind("arc_hit").unbind(1))
	arc.dodged.connect(_fire.bind("arc_dodged").unbind(1))


func _add_audited(at: Vector3) -> EnemyBrain:
	var brain := make_fighter("it", at)
	brain.autonomous = false
	_brains.append(brain)
	_audits.append(Audit.new(brain))
	_level.add_child(body_of(brain))
	return brain


## A swing with each answer, a cast, a rite, all that a hit breaks, a cancelled swing and a death.
func _play_every_signal() -> void:
	if _hook in ["target_noticed", "target_lost"]:
		_order(0, "set_autonomous", true)
		_order(0, "alert")
		_order(0, "set_autonomous", false)
	for attack in ["hit", "dodged", "blocked", "parried", "cast", "rite", "cancelled", "death"]:
		if is_instance_valid(_player):
			_player.answer = attack if attack in ["dodged", "blocked", "parried"] else "hit"
		for index in 2:
			_order(index, "start_attack", attack if attack in ["cast", "rite"] else "swing")
		for step in 30:
			if step == 14 and attack in ["cancelled", "death"]:
				_order(0, "take_hit", 1 if attack == "cancelled" else 1000)
			_director.step(TICK)
		if attack == "rite":
			_order(0, "take_hit", 1, Vector3.FORWARD, {"poise": 0})
			_order(0, "take_hit", 1, Vector3.ZERO, {"poise": 0, "part": "horn"})
			_order(0, "set_boss_phase", "second")
	for _step in 10:
		_director.step(TICK)


func _order(index: int, method: String, ...arguments) -> void:
	if is_instance_valid(_brains[index]):
		_brains[index].callv(method, arguments)


func _fire(hook: String) -> void:
	if hook == _hook and not _has_fired:
		_has_fired = true
		_mischief.call()
