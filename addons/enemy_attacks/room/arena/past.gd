extends RefCounted
## The last seconds of the room's fight, as moments that it can be put back to.

const SECONDS := 10.0

## How far before the newest moment the fight stands.
var seconds_back: float:
	get:
		return _times[-1] - _times[_shown] if _times else 0.0

var _times: Array[float] = []
var _moments: Array[Dictionary] = []
var _shown := -1
var _clock := 0.0


func clear() -> void:
	_times.clear()
	_moments.clear()
	_shown = -1
	_clock = 0.0


## Notes that `seconds` have been played. What had followed the moment that was shown is dropped.
func pass_time(seconds: float, capture: Callable) -> void:
	_times.resize(_shown + 1)
	_moments.resize(_shown + 1)
	_clock += seconds
	# Slow motion keeps no more moments than full speed does.
	if _times and _clock - _times[-1] < 0.99 / Engine.physics_ticks_per_second:
		return
	_times.append(_clock)
	_moments.append(capture.call())
	while _clock - _times[0] > SECONDS + 1e-6:
		_times.pop_front()
		_moments.pop_front()
	_shown = _times.size() - 1


## The moment that is `seconds` before the newest, or the oldest. Empty if there is none.
func go_back(seconds: float) -> Dictionary:
	if _times.is_empty():
		return {}
	var half_tick := 0.5 / Engine.physics_ticks_per_second
	_shown = mini(_times.bsearch(_times[-1] - seconds - half_tick), _times.size() - 1)
	_clock = _times[_shown]
	return _moments[_shown]
