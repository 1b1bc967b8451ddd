extends EnemyDirector
## What the directors for rollback addons share: the addon, not the physics tick, steps the fight.

## The state that the fight is known to be in. Empty once it has been stepped.
var _known := PackedByteArray()


func _init() -> void:
	manual_step = true


func _record() -> PackedByteArray:
	_known = save_state()
	return _known


func _restore(bytes: PackedByteArray) -> void:
	# Both addons also restore the newest state on every tick.
	if bytes != _known:
		_begin_replay()
		_known = bytes if load_state(bytes) else PackedByteArray()


func _simulate(delta: float, is_replay: bool) -> void:
	if is_replay:
		_begin_replay()
	else:
		replaying = false
	_known = PackedByteArray()
	step(delta)


## It ends with the frame at the latest, since no fresh tick need follow.
func _begin_replay() -> void:
	if not replaying:
		replaying = true
		set_deferred("replaying", false)
