extends RefCounted
## Turns a brain's signals into the lines of the log.

signal reported(line: String, color: Color)

const Look := preload("../ui/look.gd")

var is_muted := false
## What each line starts with.
var speaker := ""
## The ids of attacks that hit no one, and so cannot miss.
var harmless := []

var _clock := 0.0
var _attack_began := 0.0
var _multiplier := 1.0
## The attack that has yet to touch the dummy, and how many attacks and shots are under way.
var _pending := ""
var _parts := 0


func follow(brain: EnemyBrain) -> void:
	brain.attack_started.connect(_on_attack_started)
	brain.attack_finished.connect(_on_part_ended.unbind(1))
	brain.attack_cancelled.connect(_on_attack_cancelled)
	brain.shot_released.connect(func(_at: Vector3) -> void: _parts += 1)
	brain.shot_ended.connect(_on_part_ended.unbind(2))
	brain.hit_landed.connect(_on_hit_landed)
	brain.hit_dodged.connect(_on_hit_answered.bind("dodged"))
	brain.hit_blocked.connect(_on_hit_answered.bind("blocked"))
	brain.hit_parried.connect(_on_hit_answered.bind("parried"))
	brain.guarded.connect(_say.bind("it blocks", Look.ACCENT).unbind(1))
	brain.poise_broken.connect(_say.bind("its poise breaks", Look.VULNERABLE))
	brain.summoned.connect(_say.bind("it summons", Look.WARNING).unbind(1))
	brain.cue_reached.connect(func(cue: String, _at: Vector3) -> void: _say("cue " + cue, Look.DIM))
	brain.boss_phase_changed.connect(
		func(_from: String, to: String) -> void: _say("phase " + to, Look.WARNING)
	)
	brain.damaged.connect(func(amount: int) -> void: _say("you hit it for %d" % amount, Look.TEXT))
	brain.died.connect(_say.bind("it dies", Look.TEXT))


func restart() -> void:
	_clock = 0.0
	_multiplier = 1.0
	_pending = ""
	_parts = 0


func capture() -> Array:
	return [_clock, _attack_began, _multiplier, _pending, _parts]


func resume(moment: Array) -> void:
	_clock = moment[0]
	_attack_began = moment[1]
	_multiplier = moment[2]
	_pending = moment[3]
	_parts = moment[4]


func pass_time(seconds: float) -> void:
	_clock += seconds


## Vulnerability has no signal, so it is looked for after each step.
func watch(brain: EnemyBrain) -> void:
	var multiplier := brain.get_damage_taken_multiplier()
	if multiplier != _multiplier:
		_multiplier = multiplier
		var opening := "vulnerable: it takes ×%s damage" % String.num(multiplier).trim_suffix(".0")
		_say("no longer vulnerable" if multiplier == 1 else opening, Look.VULNERABLE)


func _on_attack_started(id: String) -> void:
	_attack_began = _clock
	_pending = "" if id in harmless else id
	_parts += 1


func _on_attack_cancelled(id: String) -> void:
	_say(id + " is broken off", Look.DIM)
	_pending = ""
	_on_part_ended()


func _on_part_ended() -> void:
	_parts = maxi(_parts - 1, 0)
	if _parts == 0 and _pending:
		_say(_pending + " misses", Look.DIM)
		_pending = ""


func _on_hit_landed(_target: Node3D, hit: Dictionary) -> void:
	_pending = ""
	var parts := ["%s hits for %d on tick %d" % [hit.attack_id, hit.damage, _tick()]]
	if hit.knockdown:
		parts.append("knockdown")
	if hit.status:
		parts.append(hit.status)
	_say(", ".join(parts), Look.ERROR)


func _on_hit_answered(_target: Node3D, hit: Dictionary, answer: String) -> void:
	_pending = ""
	_say("%s is %s on tick %d" % [hit.attack_id, answer, _tick()], Look.GOOD)


## Counts from the start of the telegraph.
func _tick() -> int:
	return ceili((_clock - _attack_began) * Engine.physics_ticks_per_second - 1e-6)


func _say(what: String, color: Color) -> void:
	if not is_muted:
		var words := EnemyAttacksInternalRoom.printable(speaker + what)
		reported.emit("%.2f s   %s" % [_clock, words], color)
