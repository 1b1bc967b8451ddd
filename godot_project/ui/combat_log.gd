extends VBoxContainer
## Tells the fight from the brains' signals, on screen and on standard output.

const Effects := preload("res://effects/effects.gd")
const Enemy := preload("res://enemy/enemy.gd")

@export var lines := 7

var hits := 0
var dodges := 0
var kills := 0
## Game time.
var seconds := 0.0


func _physics_process(delta: float) -> void:
	seconds += delta


func watch(enemy: Enemy) -> void:
	var who := enemy.stats.id.capitalize()
	var brain := enemy.brain
	brain.attack_started.connect(_on_attack_started.bind(who, enemy))
	brain.attack_cancelled.connect(_on_attack_cancelled.bind(who))
	brain.hit_landed.connect(_on_hit_landed.bind(who))
	brain.hit_dodged.connect(_on_hit_dodged.bind(who))
	brain.damaged.connect(_on_damaged.bind(who))
	brain.died.connect(_on_died.bind(who))


func write(text: String, color := Color.WHITE) -> void:
	print("%6.1f  %s" % [seconds, text])
	var line: Label = Label.new() if get_child_count() < lines else get_child(0)
	if not line.is_inside_tree():
		line.theme_type_variation = &"LogLine"
		add_child(line)
	move_child(line, -1)
	line.text = text
	line.add_theme_color_override("font_color", color)


func clear() -> void:
	for line in get_children():
		line.free()


func summary() -> String:
	return "Hits: %d taken, %d dodged. Enemies: %d killed." % [hits, dodges, kills]


func _on_attack_started(attack_id: String, who: String, enemy: Enemy) -> void:
	var kind: String = enemy.current_attack().get("kind", "")
	write("%s readies %s (%s)" % [who, attack_id, kind], Color.LIGHT_GRAY)


func _on_attack_cancelled(attack_id: String, who: String) -> void:
	write("%s breaks off %s" % [who, attack_id], Color.LIGHT_GRAY)


func _on_hit_landed(_target: Node3D, hit: Dictionary, who: String) -> void:
	hits += 1
	var text := "%s hits with %s for %d" % [who, hit.attack_id, hit.damage]
	if hit.knockdown:
		text += ", knockdown"
	if hit.status:
		text += ", %s" % hit.status
	write(text, Effects.RED)


func _on_hit_dodged(target: Node3D, hit: Dictionary, who: String) -> void:
	dodges += 1
	write("You dodge %s's %s" % [who, hit.attack_id], Effects.BLUE)
	Effects.shout(target, "dodged", Effects.BLUE)


func _on_damaged(amount: int, who: String) -> void:
	write("You hit %s for %d" % [who, amount], Effects.GOLD)


func _on_died(who: String) -> void:
	kills += 1
	write("%s dies" % who, Effects.GREEN)
