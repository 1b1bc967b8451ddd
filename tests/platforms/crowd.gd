extends Node
## The crowd benchmark's case of 1,000 enemies, as a scene that can be exported.

const Trial := preload("../bench/crowd/trial.gd")

const OPTIONS := {"count": 1000, "ticks": 200}
const ROUNDS := 3
const MOVERS := {"EnemyBrain": Trial.Mover.BRAIN, "GDScript": Trial.Mover.SCRIPT}


## The movers take turns, so that a slow spell of the machine falls on both.
func _ready() -> void:
	var times := {"EnemyBrain": [], "GDScript": []}
	for turn in ROUNDS:
		for mover: String in MOVERS:
			var trial := Trial.new(MOVERS[mover], OPTIONS)
			add_child(trial)
			await trial.run()
			times[mover].append_array(trial.times)
			var row := [mover, _median(Array(trial.times)), trial.metres, trial.attacks]
			print("%-10s %6.1f ms a tick, %.0f m walked, %d attacks" % row)
			if trial.attacks == 0:
				push_error("%s did not fight" % mover)
			trial.free()
	var brains := _median(times.EnemyBrain)
	var scripts := _median(times.GDScript)
	print(
		(
			"1,000 enemies: %.1f ms, and %.1f in GDScript: %.1f times as fast"
			% [brains, scripts, scripts / brains]
		)
	)


## In milliseconds.
func _median(microseconds: Array) -> float:
	microseconds.sort()
	return microseconds[microseconds.size() >> 1] / 1000.0
