extends RefCounted
## The demo's command line: what follows `scripts/demo`.

const USAGE := """Options:
  --archetype=NAME    the fight: an archetype, a unique enemy, or mixed (the default)
  --difficulty=NAME   normal, hard or super-hard
  --autopilot         watch, with no menu
  --seed=N            the same fight every time
  --seconds=N         quit after this much game time
  --scene=NAME        another scene of the demo
  --host[=ADDRESS]    co-op: wait for a second player on this address, by default 127.0.0.1
  --join[=ADDRESS]    co-op: be that player
  --port=N            after either of those, by default 8910"""

var archetype := "mixed"
var difficulty := "normal"
var scene := ""
var autopilot := false
var is_coop := false
var fight_seed := 0
var seconds := INF
## What was wrong with the arguments, if anything.
var fault := ""


## `choices` lists the names that `archetype`, `difficulty` and `scene` may take.
func _init(arguments: PackedStringArray, choices: Dictionary[String, Array]) -> void:
	for argument in arguments:
		var key := argument.get_slice("=", 0).trim_prefix("--")
		var value := argument.get_slice("=", 1)
		if argument == "--autopilot":
			autopilot = true
		elif key in ["host", "join"]:
			is_coop = true
		elif key in choices and value in choices[key]:
			set(key, value)
		elif key in choices:
			fault = "%s: choose one of %s." % [argument, ", ".join(choices[key])]
		elif key == "seed" and value.is_valid_int():
			fight_seed = value.to_int()
		elif key == "seconds" and value.is_valid_float() and value.to_float() > 0:
			seconds = value.to_float()
		else:
			fault = "%s is not understood.\n%s" % [argument, USAGE]
		# What follows belongs to that scene.
		if scene or is_coop:
			return
