extends Control
## The player's health, advice on the enemies of this wave, the keys and the combat log.

const Bestiary := preload("res://enemy/bestiary.gd")
const KEYS := "WASD  move     Space  dodge     J  strike     F5  save     F9  load     Esc  menu"
const WATCHING := "The autopilot is playing.      Esc  menu"


func show_health(fraction: float) -> void:
	%Health.value = fraction


func show_wave(number: int, count: int, ids: Array) -> void:
	var lines := PackedStringArray()
	if count > 1:
		lines.append("Wave %d of %d" % [number, count])
	for id: String in ids:
		var words := [id.capitalize(), EnemyAttackRegistry.get_archetype(id), Bestiary.advice(id)]
		# Brackets in the table's text are not markup.
		words = words.map(func(word: String) -> String: return word.replace("[", "[lb]"))
		var line := "[color=ffd75e]%s[/color]  [color=9aa3bd]%s[/color]  %s" % words
		if line not in lines:
			lines.append(line)
	%Advice.text = "\n".join(lines)


func show_keys(is_autopilot: bool) -> void:
	%Keys.text = WATCHING if is_autopilot else KEYS
