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
		if not ResourceLoader.exists("res://data/enemies/%s.tres" % id):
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
	var table: JSON = load("res://data/enemy_attacks.json")
	return table.data.enemies[id].get("notes", "")
