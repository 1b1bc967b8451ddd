extends RefCounted
## The animations, as a pose for each frame. Angles are in degrees from straight ahead, with
## negative ones pointing up. A pose gives only what differs from REST.

const REST := {
	"bob": 0.0,  # Pixels that the body sinks.
	"lean": 0.0,  # Pixels that the shoulders are ahead of the hips.
	"step": 3.0,  # Pixels that the near foot is ahead, and the far one behind.
	"arm": 55.0,
	"weapon": -55.0,
	"fall": 0.0,  # The whole figure's turn, backwards.
	"blow": false,  # The blade's trail or the muzzle's flash.
	"armed": true,
	"startled": false,
	"flash": false,
}
const LOOPS: Array[String] = ["idle", "walk"]

const SHARED := {
	"idle": [{}, {}, {}, {"bob": 1}, {"bob": 1}, {"bob": 1}],
	"walk":
	[
		{"step": 7, "bob": 1},
		{"step": 3},
		{"step": -3},
		{"step": -7, "bob": 1},
		{"step": -3},
		{"step": 3},
	],
	"alert": [{"bob": -2, "startled": true}, {"bob": -1, "startled": true}, {"startled": true}],
	"hurt": [{"lean": -5, "flash": true}, {"lean": -5, "arm": 10}, {"lean": -2}],
	"death":
	[
		{"lean": -5, "flash": true},
		{"fall": 20, "arm": 0},
		{"fall": 50, "arm": 0},
		{"fall": 80, "arm": 40, "weapon": 70},
		{"fall": 90, "arm": 80, "weapon": 90},
		{"fall": 90, "arm": 80, "weapon": 90},
	],
}

## Each blow is drawn on the frames that data/enemy_logics.json makes active.
const ATTACKS := {
	"sabre":
	[
		{"arm": -20, "weapon": -90, "lean": -1},
		{"arm": -80, "weapon": -135, "lean": -3},
		{"arm": -110, "weapon": -165, "lean": -4, "bob": 1},
		{"arm": -15, "weapon": -15, "lean": 6, "step": 9, "bob": 2, "blow": true},
		{"arm": 10, "weapon": 5, "lean": 8, "step": 10, "bob": 3, "blow": true},
		{"arm": 20, "weapon": 22, "lean": 8, "step": 10, "bob": 3, "blow": true},
		{"arm": 60, "weapon": 25, "lean": 2, "step": 6, "bob": 2},
		{"arm": 60, "weapon": -25, "bob": 1},
	],
	"musket":
	[
		{"weapon": -35},
		{"weapon": -15, "step": 5},
		{"arm": 45, "weapon": 0, "step": 7, "bob": 1},
		{"arm": 45, "weapon": 0, "step": 7, "bob": 1},
		{"arm": 45, "weapon": 0, "step": 7, "bob": 1, "lean": -1, "blow": true},
		{"weapon": -18, "step": 7, "lean": -4},
		{"weapon": -25, "step": 5, "lean": -2},
		{"weapon": -40},
	],
	"bomb":
	[
		{"arm": 110},
		{"arm": 170, "lean": -2},
		{"arm": -140, "lean": -4, "bob": 1},
		{"arm": -110, "lean": -4, "bob": 1},
		{"arm": -40, "lean": 4, "step": 6, "armed": false},
		{"arm": 10, "lean": 5, "step": 6, "armed": false},
		{"arm": 50, "lean": 2, "armed": false},
		{"arm": 70, "armed": false},
	],
}

const HERO_ONLY := {
	"jump": [{"step": 8, "bob": 3, "arm": 10}],
	"dodge": [{"step": 11, "bob": 9, "lean": 10, "arm": 150, "weapon": 175}],
}


## The animations of a figure from cast.gd, in the order of its sheet's rows.
static func of(figure: Dictionary) -> Dictionary:
	var animations := SHARED.merged({"attack": ATTACKS[figure.weapon]})
	return animations.merged(HERO_ONLY) if figure.get("is_hero") else animations
