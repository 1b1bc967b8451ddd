extends SceneTree
## Photographs the enemy room for the manual, into the folder that is its argument.

const Room := preload("res://addons/enemy_attacks/room/enemy_room.gd")
const SCENE := preload("res://addons/enemy_attacks/room/enemy_room.tscn")
const ENEMY := "gorilla"
const FIGHT_TICKS := 1200
## Inside the window of its first attack.
const MOMENT := 1.3
const BOSS_TABLE := "res://boss/table.json"
const BOSS_TICKS := 600


func _initialize() -> void:
	var room: Room = SCENE.instantiate()
	root.add_child(room)
	await _save("room-index", 40)
	room.open_enemy(ENEMY)
	# Some of a fight, so that the log has lines.
	for _tick in FIGHT_TICKS:
		room.workshop.arena.step_once()
	room.workshop.arena.scrub(0, MOMENT)
	await _save("room", 60)
	await _show_a_trap(room)
	room.free()
	ProjectSettings.set_setting("enemy_attacks/table_path", BOSS_TABLE)
	ProjectSettings.set_setting("enemy_attacks/room/stats_folder", "")
	room = SCENE.instantiate()
	root.add_child(room)
	room.workshop.tools.pick_arena("forgemaster", "forge")
	room.open_enemy("forgemaster")
	for _tick in BOSS_TICKS:
		room.workshop.arena.step_once()
	room.workshop.arena.scrub(0, 1.0)
	await _save("room-boss", 60)
	quit()


## Its first attack is made too quick, in the room's draft only.
func _show_a_trap(room: Room) -> void:
	var row := "enemies.%s.attacks[0]" % ENEMY
	room.session.edit_numbers(ENEMY, {row + ".telegraph_hold": 0.05, row + ".windup_frac": 0.15})
	await process_frame
	await process_frame
	while room.session.native.verdict(0).is_empty():
		await process_frame
	room.workshop.play_replay(room.session.native.replay_of(0))
	await room.workshop.arena.replayer.finished
	await _save("room-fairness", 60)


func _save(picture: String, frames_before: int) -> void:
	for _frame in frames_before:
		await process_frame
	await RenderingServer.frame_post_draw
	var path := OS.get_cmdline_user_args()[0].path_join(picture + ".webp")
	if root.get_texture().get_image().save_webp(path, true, 0.92) != OK:
		push_error("%s cannot be written" % path)
