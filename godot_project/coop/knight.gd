extends "res://duel/knight.gd"
## The duel's knight, whom the host simulates. On the guest's machine it only shows what the host
## sends, and passes its own controls on.

const REPLICATED: Array[String] = [":position", ":rotation", ":health", ":_action", ":clip"]
const HOST := 1

## Whether it is the guest's knight. The guest leads no other.
@export var is_guests := false

var is_simulated := true
var clip: StringName:
	get:
		return _animation.assigned_animation if _animation else &""
	set(value):
		if value != clip and _animation.has_animation(value):
			_animation.play(value, 0.05)


func _physics_process(delta: float) -> void:
	if is_simulated:
		super(delta)
	elif is_guests and _is_connected():
		_lead.rpc_id(HOST, steer, wants_shield)


func dodge() -> void:
	if is_simulated:
		super()
	elif _is_connected():
		_act.rpc_id(HOST, steer, true)


func strike() -> void:
	if is_simulated:
		super()
	elif _is_connected():
		_act.rpc_id(HOST, steer, false)


## While there is no guest, its knight is neither seen nor fought.
func set_present(is_present: bool) -> void:
	restore()
	visible = is_present
	is_alive = is_present
	process_mode = PROCESS_MODE_INHERIT if is_present else PROCESS_MODE_DISABLED


func _is_connected() -> bool:
	return HOST in multiplayer.get_peers()


@rpc("any_peer", "unreliable_ordered")
func _lead(way: Vector3, holds_shield: bool) -> void:
	if is_guests and way.is_finite():
		steer = way.slide(Vector3.UP).limit_length()
		hold_shield(holds_shield)


@rpc("any_peer", "reliable")
func _act(way: Vector3, is_dodge: bool) -> void:
	_lead(way, wants_shield)
	if is_guests and is_dodge:
		dodge()
	elif is_guests:
		strike()
