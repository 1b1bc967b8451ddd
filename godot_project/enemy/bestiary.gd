extends RefCounted
## The fights on offer: the mixed waves, and one for each archetype in the table.

const MIXED := "mixed"
## Between them these use every kind of attack, and every enemy.
const MIXED_WAVES: Array[Array] = [
	["lizard", "wolf", "quad"],
	["lion", "rohjade", "hypao"],
	["gorilla", "korse", "korse", "akorse"],
	["bolix", "garapython", "roc", "porel"],
	["poison_lily", "booma", "rappy", "froutang"],
	["mole", "shinowa", "finjer", "phobos"],
	["arkzein", "mother", "vespao"],
	["chaos_mobius"],
]
## Those who do not come alone.
const PACKS: Dictionary[String, int] = {"korse": 3, "lizard": 2, "wolf": 2}


## The waves of each fight, by its name. Each `unique` enemy is a fight of its own.
static func fights() -> Dictionary[String, Array]:
	var found: Dictionary[String, Array] = {}
	for id: String in EnemyAttackRegistry.get_enemy_ids():
		if not _is_whole(id):
			continue
		var archetype := EnemyAttackRegistry.get_archetype(id)
		var wave: Array = found.get_or_add(id if archetype == "unique" else archetype, [[]])[0]
		for _member: int in PACKS.get(id, 1):
			wave.append(id)
	found.sort()
	var all: Dictionary[String, Array] = {MIXED: MIXED_WAVES}
	all.merge(found)
	return all


## How to beat an enemy: the `notes` of its entry, which the addon itself ignores.
static func advice(id: String) -> String:
	var table := JSON.new()
	# The addon forgives more than Godot's reader does, such as comments.
	if table.parse(FileAccess.get_file_as_string("res://data/enemy_attacks.json")) != OK:
		return ""
	return str(table.data.get("enemies", {}).get(id, {}).get("notes", ""))


static func _is_whole(id: String) -> bool:
	var stats := "res://data/enemies/%s.tres" % id
	return (
		ResourceLoader.exists(stats)
		and ResourceLoader.exists("res://models/%s.glb" % load(stats).model_id)
	)
