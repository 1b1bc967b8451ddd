extends RefCounted
## The order in which a designer wants an attack's fields, and which of them to show at first.

const OF_AN_ATTACK: Dictionary[String, String] = {
	"Attack": "id kind clip",
	"Timing": "telegraph_hold windup_frac damage_end_frac animation_speed",
	"Hit": "hit_reach hit_half_angle_deg damage_mult knockback knockdown",
	"When it is chosen": "min_range max_range weight cooldown",
	"Travel": "overshoot max_travel stop_on_hit spin motion_bone charge_segments",
	"Shot":
	"projectile_speed projectile_radius projectile_visual projectile_color missile_waves tech",
	"Before and after": "windup_clips recovery_clip recovery_vulnerable_mult",
	"Status": "status",
}
const TITLES: Dictionary[String, String] = {"fsm": "Moving and waiting", "attack": "More"}
## The kinds of attack for which a section starts open.
const KINDS: Dictionary[String, Array] = {
	"Travel": ["charge", "lunge", "leap"], "Shot": ["projectile", "lob"]
}
const ALWAYS_OPEN: Array[String] = [
	"Attack",
	"Timing",
	"Hit",
	"When it is chosen",
	"Enemy",
	"Moving and waiting",
	"Archetype",
	"Table"
]


## The fields by the title of their section. A field that is new to the table goes under More.
static func of(fields: Array) -> Dictionary:
	var sections := {}
	var rest := fields.duplicate()
	for title in OF_AN_ATTACK:
		for key in OF_AN_ATTACK[title].split(" "):
			for field: Dictionary in fields:
				var is_attack: bool = fields[0].group == "attack"
				if is_attack and (field.key if field.group == "attack" else field.group) == key:
					sections.get_or_add(title, []).append(field)
					rest.erase(field)
	for field: Dictionary in rest:
		var group: String = field.key if field.kind == "switch" else field.group
		sections.get_or_add(TITLES.get(group, group.capitalize()), []).append(field)
	return sections


static func matters(title: String, fields: Array, sheet: Dictionary) -> bool:
	return (
		title in ALWAYS_OPEN
		or sheet.lanes[sheet.row].get("kind") in KINDS.get(title, [])
		or fields.any(func(field: Dictionary) -> bool: return field.is_written)
	)
