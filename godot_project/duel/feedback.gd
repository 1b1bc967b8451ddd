extends "res://ui/combat_log.gd"
## Shows what the brains' signals tell: as words and sparks on the fighters, and in the log.

const Callout := preload("callout.gd")
const SILVER := Color("dfe6f2")
const ORANGE := Color("ff9d42")

var blocks := 0
var parries := 0


func follow(brain: EnemyBrain) -> void:
	var who: String = brain.enemy_data.id.capitalize()
	var model: Node3D = brain.get_node("../Model")
	brain.hit_landed.connect(_on_landed.bind(who))
	brain.hit_dodged.connect(_on_dodged.bind(who))
	brain.hit_blocked.connect(_on_blocked.bind(who))
	brain.hit_parried.connect(_on_parried.bind(who))
	brain.guarded.connect(_on_guarded.bind(who, model).unbind(1))
	brain.poise_broken.connect(_on_poise_broken.bind(who, model))
	brain.damaged.connect(_on_hurt.bind(model).unbind(1))
	brain.summoned.connect(_on_summoned.bind(who))
	brain.died.connect(write.bind("%s falls" % who, Effects.GREEN))


func summary() -> String:
	var counts := [hits, blocks, parries, dodges]
	return "Hits: %d taken, %d blocked, %d parried, %d dodged." % counts


func _announce(model: Node3D, word: String, color: Color) -> void:
	Effects.sparks(model, color)
	if not model.has_node("Callout"):
		# An enemy's word must clear its name and bars.
		var height := maxf(3.5, Effects.mesh_of(model).get_aabb().end.y - 1)
		model.add_child(Callout.new(2.1 if model.get_parent().is_in_group("player") else height))
	(model.get_node("Callout") as Callout).say(word, color)


func _on_landed(target: Node3D, hit: Dictionary, who: String) -> void:
	if target.is_in_group("player"):
		_on_hit_landed(target, hit, who)


func _on_dodged(target: Node3D, hit: Dictionary, who: String) -> void:
	if target.is_in_group("player"):
		dodges += 1
		write("You dodge %s's %s" % [who, hit.attack_id], SILVER)
		_announce(target.get_node("Model"), "dodged", SILVER)


func _on_blocked(target: Node3D, hit: Dictionary, who: String) -> void:
	if target.is_in_group("player"):
		blocks += 1
		write("You block %s's %s" % [who, hit.attack_id], Effects.BLUE)
		_announce(target.get_node("Model"), "blocked", Effects.BLUE)


func _on_parried(target: Node3D, hit: Dictionary, who: String) -> void:
	parries += 1
	write("You parry %s's %s" % [who, hit.attack_id], Effects.GOLD)
	_announce(target.get_node("Model"), "PARRY!", Effects.GOLD)


func _on_guarded(who: String, model: Node3D) -> void:
	write("%s guards" % who, SILVER)
	_announce(model, "guarded", SILVER)


func _on_poise_broken(who: String, model: Node3D) -> void:
	write("%s's poise breaks" % who, ORANGE)
	_announce(model, "POISE BROKEN", ORANGE)
	Effects.flash(model, ORANGE, 0.8)


func _on_hurt(model: Node3D) -> void:
	Effects.flash(model, Color.WHITE)
	Effects.sparks(model, Effects.GOLD)


func _on_summoned(brain: EnemyBrain, who: String) -> void:
	write("%s summons a %s" % [who, brain.enemy_data.id], Color.LIGHT_GRAY)
	Effects.sparks(brain.get_node("../Model"), Effects.GREEN)
