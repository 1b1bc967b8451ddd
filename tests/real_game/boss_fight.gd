extends Node3D
## One boss, left to choose for itself, against a player who stands in the band of each attack in
## turn. Once it has shown them all, the player wears it down.

const Build := preload("res://tests/harness/build.gd")
const Player := preload("res://tests/probes/moves/support/player.gd")
const HARMLESS := ["heal", "evade", "clone"]
## Phases in which it shows itself without being hurt.
const RELOCATIONS := ["flight", "submerged", "high_ground"]

var id: String
var brain: EnemyBrain
var is_over := false

var _row: Dictionary
var _rigs: Dictionary
var _player := Build.target(Vector3(0, 0, 9), Player)
## Sets of ids.
var _used := {}
var _landed := {}
var _phases := {}
var _forms := {}
var _punishes := 0
var _deaths := 0
var _open_attacks := 0
var _ticks := 0


func _init(boss_id: String, row: Dictionary, stats: Dictionary, rigs: Dictionary) -> void:
	id = boss_id
	_row = row
	_rigs = rigs
	add_child(Build.ground(120))
	_player.add_to_group(id)
	add_child(_player)
	brain = Build.enemy(Vector3.ZERO, stats.merged({"id": id}), _clips_of(row.model_id))
	brain.target_group = id
	brain.attack_started.connect(_on_attack_started)
	brain.attack_finished.connect(func(_id): _open_attacks -= 1)
	brain.attack_cancelled.connect(func(_id): _open_attacks -= 1)
	brain.hit_landed.connect(func(_target, hit): _landed[hit.attack_id] = true)
	brain.boss_phase_changed.connect(func(from, to): _phases.merge({from: true, to: true}))
	brain.form_changed.connect(_on_form_changed)
	brain.died.connect(func(): _deaths += 1)
	brain.death_finished.connect(func(): is_over = true)
	add_child(brain.get_parent())


func _physics_process(_delta: float) -> void:
	_ticks += 1
	var state := brain.get_state()
	if state == EnemyBrain.IDLE:
		brain.alert()
	var wanted: Array = _row.attacks.filter(_is_still_wanted)
	var relocates: bool = _row.get("phases", []).any(_is_unseen_relocation)
	if _player.holders and _player.holders.back():
		brain.take_hit(1)
	elif wanted and state == EnemyBrain.LOAFING or wanted and brain.get_gems().size() == 1:
		_stand_in_band(wanted[floori(_ticks / 900.0) % wanted.size()])
	elif not wanted and not relocates and state != EnemyBrain.CHASING and _ticks % 30 == 0:
		var dealt := brain.take_hit(15)
		_punishes += int(state == EnemyBrain.HURT and dealt > 15)


func faults() -> Array:
	var found := []
	for attack in _row.attacks.filter(_is_still_wanted):
		found.append("%s never %s" % [attack.id, "landed" if attack.id in _used else "came"])
	_phases[brain.get_boss_phase()] = true
	for phase in _row.phases.filter(func(it): return it.id not in _phases):
		found.append("it never entered " + phase.id)
	var fsm: Dictionary = _row.get("fsm", {})
	var has_punish: bool = fsm.get("punish_break_damage", 60) + fsm.get("fatigue_attacks", 0) > 0
	if has_punish != (_punishes > 0):
		found.append("%d hits fell in a punish window" % _punishes)
	if _forms.size() != maxi(_row.get("forms", []).size() - 1, 0):
		found.append("its forms were %s" % [_forms.keys()])
	var is_held: bool = not _player.holders.is_empty() and _player.holders.back() != null
	if _deaths != 1 or _open_attacks != 0 or is_held or find_child("Decoy*", false, false):
		found.append("it did not die cleanly")
	return found


func summary() -> String:
	var counts := [id, _used.size(), _row.attacks.size(), _landed.size(), _phases.keys(), _punishes]
	return "%-15s used %d of %d, landed %d, entered %s, %d punishing hits" % counts


func _is_still_wanted(attack: Dictionary) -> bool:
	return attack.id not in (_used if attack.kind in HARMLESS else _landed)


func _is_unseen_relocation(phase: Dictionary) -> bool:
	return phase.id in RELOCATIONS and phase.id not in _phases


## On the arena's side of the boss, so that the two never wander off its floor.
func _stand_in_band(attack: Dictionary) -> void:
	var farthest: float = minf(attack.get("max_range", 6), 22)
	if attack.get("gem"):
		farthest = minf(farthest, attack.get("hit_reach", farthest))
	var boss: Vector3 = brain.get_parent().position * Vector3(1, 0, 1)
	var way := -boss.normalized() if boss.length() > 20 else Vector3.BACK
	_player.position = boss + way * lerpf(attack.get("min_range", 0), farthest, 0.6)


func _on_attack_started(attack_id: String) -> void:
	_used[attack_id] = true
	_open_attacks += 1


func _on_form_changed(model_id: String) -> void:
	_forms[model_id] = true
	var body := brain.get_parent()
	body.get_node("Model").free()
	body.add_child(Build.rig(_clips_of(model_id)))
	brain.refresh()


## A clip whose length is not known lasts a second.
func _clips_of(model_id: String) -> Dictionary:
	var clips := {}
	for clip in _rigs[model_id]:
		clips[clip] = _rigs[model_id][clip] if _rigs[model_id][clip] else 1.0
	return clips
