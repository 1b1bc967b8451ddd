extends RefCounted
## The order in which a designer wants the fields, and which of them to show at first.

const OF_AN_ATTACK: Dictionary[String, String] = {
	"Attack": "id kind clip chain lp_loops",
	"Events": "events",
	"Follow-ups": "next",
	"Timing": "telegraph_hold windup_frac damage_end_frac animation_speed track_until_frac",
	"Hit": "hit_reach hit_half_angle_deg damage_mult knockback knockdown",
	"When it is chosen": "min_range max_range weight cooldown opener phases when",
	"Aim and defence": "aim parryable blockable armor invulnerable",
	"Travel": "overshoot max_travel stop_on_hit spin motion_bone root_motion charge_segments",
	"Shot":
	"projectile_speed projectile_radius projectile_visual projectile_color missile_waves tech",
	"Before and after": "windup_clips recovery_clip recovery_vulnerable_mult",
	"Status": "status",
}
## An enemy's keys that come straight after its own section.
const TRAITS: Array[String] = ["poise", "guard", "parts", "reactions", "phases"]
## Those that come before it.
const FIRST: Array[String] = ["stats", "clips"]
const TITLES: Dictionary[String, String] = {"fsm": "Moving and waiting", "attack": "Its attacks"}
## The kinds of attack for which a section starts open.
const KINDS: Dictionary[String, Array] = {
	"Travel": ["charge", "lunge", "leap"], "Shot": ["projectile", "lob"], "Events": ["none"]
}
const ALWAYS_OPEN: Array[String] = [
	"Attack",
	"Timing",
	"Hit",
	"When it is chosen",
	"Enemy",
	"Clips",
	"Moving and waiting",
	"Archetype",
	"Table"
]


## The fields by the title of their section. A field that is new to the table goes under More.
static func of(fields: Array) -> Dictionary:
	var sections := {}
	var rest := fields
	for title in OF_AN_ATTACK if fields[0].owner == "attack" else {}:
		for key: String in OF_AN_ATTACK[title].split(" "):
			var is_it := func(it: Dictionary) -> bool: return it.owner == "attack" and it.top == key
			sections.get_or_add(title, []).append_array(rest.filter(is_it))
			rest = rest.filter(func(it: Dictionary) -> bool: return not is_it.call(it))
	if fields[0].owner == "enemy":
		for key: String in FIRST + ["enemy"] + TRAITS:
			sections[key.capitalize()] = []
	for field: Dictionary in rest:
		sections.get_or_add(_title_of(field), []).append(field)
	return sections


static func matters(title: String, fields: Array, sheet: Dictionary) -> bool:
	var is_in_use := func(field: Dictionary) -> bool:
		return field.is_written or field.count > 0 or field.kind == "switch" and field.has("value")
	return (
		title in ALWAYS_OPEN
		or sheet.lanes[sheet.row].get("kind") in KINDS.get(title, [])
		or fields.any(is_in_use)
	)


static func _title_of(field: Dictionary) -> String:
	var is_nested: bool = field.group != field.owner or field.kind in ["switch", "list", "map"]
	if is_nested and field.owner in ["enemy", "archetype"]:
		return TITLES.get(field.top, field.top.capitalize())
	return "More" if field.owner == "attack" else field.owner.capitalize()
