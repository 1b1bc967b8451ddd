extends RefCounted
## Holds one brain to its promises: states that follow on, and attacks and windows that end once.

## Each broken promise, in words.
var faults := []
var attacks := 0
var state := EnemyBrain.IDLE

var _phase := ""
var _is_dead := false


func _init(brain: Node) -> void:
	brain.state_changed.connect(_on_state_changed)
	brain.attack_started.connect(_step.bind([""], "telegraph"))
	brain.strike_started.connect(_step.bind(["telegraph"], "windup"))
	brain.window_opened.connect(_step.bind(["windup"], "active"))
	brain.window_closed.connect(_step.bind(["active"], "recovery"))
	brain.attack_finished.connect(_step.bind(["recovery"], ""))
	brain.attack_cancelled.connect(_step.bind(["telegraph", "windup", "recovery"], ""))
	brain.died.connect(_on_died)


## Call it when no signal is on its way. `brain` may have been freed.
func compare(brain) -> Array:
	var is_there := is_instance_valid(brain)
	var phase: String = brain.get_phase() if is_there else ""
	_expect(_phase == phase, "its signals say %s and it is in %s" % [[_phase], [phase]])
	_expect(not is_there or brain.get_state() == state, "a change of state was not told")
	_expect(_is_dead == (state == EnemyBrain.DEAD), "its death was not told")
	return faults


func _on_state_changed(from: int, to: int) -> void:
	_expect(from == state and to != from, "it went from %s to %s while in %s" % [from, to, state])
	state = to
	_is_dead = false


func _on_died() -> void:
	_expect(not _is_dead, "it died twice")
	_is_dead = true


func _step(id: String, from: Array, to: String) -> void:
	_expect(_phase in from, "%s went from %s to %s" % [id, [_phase], [to]])
	_phase = to
	attacks += int(to == "telegraph")


func _expect(holds: bool, fault: String) -> void:
	if not holds:
		faults.append(fault)
