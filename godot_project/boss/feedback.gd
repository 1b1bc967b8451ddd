extends "res://duel/feedback.gd"
## The duel's feedback, and what only the boss has to tell.

const PHASES: Dictionary[String, String] = {
	"furnace": "The furnace opens", "meltdown": "Its armour melts away"
}

var _boss: EnemyBrain
var _claw_health := 0


func follow_boss(brain: EnemyBrain) -> void:
	_boss = brain
	_claw_health = brain.get_part_health("claw")
	brain.boss_phase_changed.connect(_on_phase_changed)
	brain.part_broken.connect(_on_part_broken)
	brain.damaged.connect(_on_boss_damaged)


## A flash of the whole boss would hide the flashes that warn of its blows.
func _on_hurt(model: Node3D) -> void:
	if model.get_parent() != _boss.get_parent():
		super(model)


func _on_boss_damaged(amount: int) -> void:
	var body: Node3D = _boss.get_parent()
	var knight: Node3D = get_tree().get_first_node_in_group("player")
	var is_on_claw := _boss.get_part_health("claw") < _claw_health
	_claw_health = _boss.get_part_health("claw")
	var color := Effects.GREEN if is_on_claw else Effects.GOLD
	var wound := Node3D.new()
	body.owner.add_child(wound)
	wound.global_position = knight.global_position.move_toward(body.global_position, 1.0)
	Effects.sparks(wound, color)
	Effects.shout(wound, str(amount), color)
	wound.create_tween().tween_callback(wound.queue_free).set_delay(1.0)


func _on_phase_changed(_from: String, to: String) -> void:
	write(PHASES.get(to, to), ORANGE)


func _on_part_broken(part: String) -> void:
	write("Its %s breaks off" % part, Effects.GREEN)
	_announce(_boss.get_node("../Model"), "%s BROKEN" % part.to_upper(), Effects.GREEN)
