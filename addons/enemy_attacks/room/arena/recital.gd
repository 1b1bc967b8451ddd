extends RefCounted
## Has an enemy stand and play clips in turn, on the room's clock.

## The endings of a chain's clips, in order.
const ENDINGS: Array[String] = ["st", "lp", "ed", "end"]
const LOOPS := 2

var _brain: EnemyBrain
var _clips := []
var _left := 0.0


## The clips of each st/lp/ed chain among these, in the order of playing, under a name for it.
static func chains(clips: Array) -> Dictionary:
	var by_stem := {}
	for ending in ENDINGS:
		for clip: Dictionary in clips:
			if clip.token.ends_with(ending):
				by_stem.get_or_add(clip.token.trim_suffix(ending), {})[ending] = clip
	var found := {}
	for stem: String in by_stem:
		if by_stem[stem].size() > 1:
			var chain := []
			for ending: String in by_stem[stem]:
				for _loop in LOOPS if ending == "lp" else 1:
					chain.append(by_stem[stem][ending])
			found[stem + "/".join(by_stem[stem].keys())] = chain
	return found


## Each clip has a `name` and its `seconds`.
func begin(brain: EnemyBrain, clips: Array) -> void:
	_brain = brain
	_brain.autonomous = false
	_clips = clips.duplicate()
	_left = 0.0


func is_playing() -> bool:
	return _brain != null


func advance(seconds: float) -> void:
	if is_playing() and _left <= 1e-6:
		if _clips:
			var clip: Dictionary = _clips.pop_front()
			_brain.play_action(clip.name)
			_left = clip.seconds
		else:
			end()
	_left -= seconds


func end() -> void:
	if is_playing():
		_brain.autonomous = true
		_brain = null
