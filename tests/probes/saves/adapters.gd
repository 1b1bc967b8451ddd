extends "support/saves.gd"
## The directors for rollback addons, under stand-ins that call as those addons do.

const TICKS := 400
## On every this many ticks, late input sends the fight back.
const CORRECTION_EVERY := 5
const BACK := 6


class NetworkRollback:
	extends Node
	var mutated := []

	func mutate(target: Object) -> void:
		mutated.append(target)


class SyncManager:
	extends Node
	var rolls_back := false

	func is_in_rollback() -> bool:
		return rolls_back


func test_netfox_restores_before_each_tick_and_again_for_display():
	var netfox := _autoload(NetworkRollback.new(), "NetworkRollback")
	var level := await open(ALL_MOVES, range(5), {}, EnemyDirectorNetfox)
	var plain := await open(ALL_MOVES)
	var property: String = level.director._get_rollback_state_properties()[0]
	var history := [level.director.get(property)]
	for now in range(1, TICKS):
		for tick in range(_first_tick(now), now):
			level.director.set(property, history[tick])
			level.tick = tick
			level.play()
			level.director._rollback_tick(Skirmish.TICK, tick, tick == now - 1)
			history.resize(tick + 2)
			history[tick + 1] = level.director.get(property)
		level.director.set(property, history[now])
		plain.step()
		if not _agree(level, plain):
			break
	check_eq(level.fresh, plain.story, "each event is fresh once")
	check(level.story.size() > plain.story.size(), "the events of the replays")
	check(level.player in netfox.mutated, "the player that was hit is marked")
	netfox.free()


func test_netfox_shows_a_correction_that_no_fresh_tick_follows():
	var level := await open(["imp"], [0], {}, EnemyDirectorNetfox)
	var host := await open(["imp"])
	await run_until(host, func(): return host.brains[0].get_phase() == "active")
	level.director.rollback_state = host.director.fight_state
	await ticks(1)
	check(not level.director.replaying, "the replay has ended")
	check_eq(pose_of(level.brains[0])[0], "atk")


func test_sync_manager_saves_after_each_tick_and_loads_to_roll_back():
	var manager := _autoload(SyncManager.new(), "SyncManager")
	var level := await open(ALL_MOVES, range(5), {}, EnemyDirectorSyncManager)
	var plain := await open(ALL_MOVES)
	check_eq(get_tree().get_nodes_in_group("network_sync"), [level.director])
	var history := [level.director._save_state()]
	for now in range(1, TICKS):
		var first := _first_tick(now)
		if first < now - 1:
			level.director._load_state(history[first])
		for tick in range(first, now):
			manager.rolls_back = tick < now - 1
			level.tick = tick
			level.play()
			level.director._network_postprocess({})
			history.resize(tick + 2)
			history[tick + 1] = level.director._save_state()
		plain.play()
		plain.director.step(1.0 / 60)
		if not _agree(level, plain):
			break
	check_eq(history[-1].hash, plain.director.get_state_hash(), "what peers compare")
	check_eq(level.fresh, plain.story, "each event is fresh once")
	check(level.story.size() > plain.story.size(), "the events of the replays")
	manager.free()


func _first_tick(now: int) -> int:
	return maxi(now - BACK, 0) if now % CORRECTION_EVERY == 0 else now - 1


func _autoload(node: Node, title: String) -> Node:
	node.name = title
	get_tree().root.add_child(node)
	return node


func _agree(level: Skirmish, plain: Skirmish) -> bool:
	var what := "tick %d" % plain.tick
	return (
		check_eq(level.director.get_state_hash(), plain.director.get_state_hash(), what)
		and check_eq(level.places(), plain.places(), what)
		and check_eq(pose_of(level.brains[1])[0], pose_of(plain.brains[1])[0], what)
	)
