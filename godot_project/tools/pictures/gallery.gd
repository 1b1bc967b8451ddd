extends "studio.gd"
## Writes FIGHT.webp for each archetype: `-- FOLDER [FIGHT...]`.

const Bestiary := preload("res://enemy/bestiary.gd")
const SIZE := Vector2i(640, 400)
## The enemy stands here, and the player this way from it, so that both are seen from the side.
const MARK := Vector3(-2, 0, 0)
const TOWARD_PLAYER := Vector3(0.9, 0, 0.436)
## Long enough for any display or entrance.
const SETTLING_SECONDS := 1.8
const PATIENCE := 15.0
## The moment that shows each best: the enemy, its metres from the player, the attack that it is
## told to make (or none), a clip, and the seconds into that clip.
const MOMENTS: Dictionary[String, Array] = {
	"ape_gunner": ["froutang", 5.0, "aimed_shot", "atcksht", 0.7],
	"bigrig_combo": ["gorilla", 6.0, "belly_flop", "atk3", 0.9],
	"boarder": ["finjer", 5.5, "shot", "atk_sh", 0.62],
	"boss": ["chaos_mobius", 3.4, "hammer", "atk2", 0.9],
	"box_mimic": ["bolix", 3.2, "", "stt", 0.85],
	"bruiser": ["booma", 4.0, "dash", "atk", 0.55],
	"flyer_combo": ["roc", 4.0, "gust", "atk2", 0.6],
	"hopper": ["porel", 4.0, "bubble", "atk", 0.65],
	"lunging_melee": ["lion", 5.5, "spinning_lunge", "atkb", 0.66],
	"missile_tank": ["phobos", 6.0, "missiles", "atk_mi", 1.3],
	"mole": ["mole", 7.0, "", "grd03", 0.19],
	"mother_caster": ["mother", 3.2, "rabarta", "tec_st", 0.8],
	"poison_lily": ["poison_lily", 4.0, "poison_spit", "attack_re2_b_root", 0.55],
	"quad_machine": ["quad", 6.0, "grenade", "atkb", 0.76],
	"quadruped": ["wolf", 2.2, "bite", "atk", 0.35],
	"rappy": ["rappy", 1.9, "peck", "atk", 0.4],
	"roller": ["rohjade", 5.0, "roll", "wat3", 0.12],
	"shade": ["arkzein", 2.7, "cleave", "atk2", 0.7],
	"shinowa": ["shinowa", 2.3, "cross_cut", "atk", 0.36],
	"shooter": ["akorse", 6.0, "heavy_shot", "atk_sh", 0.7],
	"simple_melee": ["lizard", 2.1, "bite", "atk", 0.45],
	"stance_riser": ["garapython", 2.7, "fangs", "atk1", 0.3],
	"two_attack": ["vespao", 6.0, "gibarta", "atk2", 0.95],
}


func shoot(folder: String, only: PackedStringArray) -> void:
	var fights := Bestiary.fights()
	fights.erase(Bestiary.MIXED)
	for fight in only if only else PackedStringArray(fights.keys()):
		if fight not in MOMENTS:
			push_error("gallery.gd has no moment for '%s'" % fight)
			continue
		var moment := MOMENTS[fight]
		var enemy := await _stage(moment[0], moment[1], moment[2])
		await _until_clip(enemy, moment[3], moment[4])
		_frame(enemy)
		var frame := await capture()
		var path := folder.path_join(fight + ".webp")
		var picture := frame.get_region(Rect2i((frame.get_size() - SIZE) / 2, SIZE))
		report(picture.save_webp(path, true, 0.85), path)


func _stage(id: String, metres: float, attack_id: String) -> Enemy:
	open_demo(1, [[id]])
	demo.close_menu(false)
	demo.hud.hide()
	demo.player.position = MARK + TOWARD_PLAYER * metres
	demo.player.basis = Basis.looking_at(TOWARD_PLAYER)
	var enemy: Enemy = get_first_node_in_group("enemies")
	enemy.position = MARK
	if attack_id:
		enemy.brain.can_attack = false
		await wait(SETTLING_SECONDS)
		enemy.position = MARK + Vector3.UP * enemy.position.y
		demo.player.position = MARK + TOWARD_PLAYER * metres
		enemy.brain.can_attack = true
		enemy.brain.start_attack(attack_id)
	return enemy


func _until_clip(enemy: Enemy, clip: String, seconds: float) -> void:
	var rig: AnimationPlayer = enemy.find_child("AnimationPlayer", true, false)
	while rig.assigned_animation != clip or rig.current_animation_position < seconds:
		if demo.combat_log.seconds > PATIENCE:
			push_error("%s never played %s s of '%s'" % [enemy.stats.id, seconds, clip])
			return
		await physics_frame


func _frame(enemy: Enemy) -> void:
	var between := demo.player.global_position - enemy.global_position
	var middle := enemy.global_position + between * 0.45 + Vector3.UP * enemy.height * 0.6
	var distance := maxf(between.length() * 1.2 + 8, 7.5 + 3.4 * (enemy.height + enemy.position.y))
	camera.look_at_from_position(middle + Vector3(0, 0.55, 0.835) * distance, middle)
