extends "res://tests/harness/room_probe.gd"
## The base of the probes that make enemies. Each test has folders and tables of its own.

const Form := preload("res://addons/enemy_attacks/maker/form.gd")
const SWORDSMAN := "res://addons/enemy_attacks/example/swordsman.glb"
const PLACES := {
	"table_path": "table.json",
	"logics_path": "logics.json",
	"room/stats_folder": "stats",
	"room/scenes_folder": "scenes",
}

var folder := ""
var form: Form
## The files that the form last said it had written.
var made := []


func before_each():
	folder = scratch_folder.path_join(str(get_instance_id()))
	DirAccess.make_dir_absolute(folder)
	for setting in PLACES:
		ProjectSettings.set_setting("enemy_attacks/" + setting, folder.path_join(PLACES[setting]))
	get_window().size = Vector2i(1280, 720)


## Opens the form by itself. `find` and `press` then look in it.
func open_form(path: String):
	if room:
		room.free()
	form = Form.new()
	form.made.connect(func(_id, files): made = files)
	room = add(form)
	form.open(path)
	await settle()


func set_name_to(text: String):
	find("Name").text = text
	find("Name").text_changed.emit(text)


func choose(picker: String, text: String):
	var menu: OptionButton = find(picker)
	var index := range(menu.item_count).map(menu.get_item_text).find(text)
	if check(index >= 0, "%s offers %s" % [picker, text]):
		menu.select(index)
		menu.item_selected.emit(index)
	await settle()


func text_of(file: String) -> String:
	return FileAccess.get_file_as_string(folder.path_join(file))


func entry_of(id: String) -> Dictionary:
	return JSON.parse_string(text_of("table.json")).enemies[id]


## Has the enemy that was made last fight a target until it lands a hit. Returns what it emitted.
func fight_made(distance := 6.0) -> Recorder:
	check(EnemyAttackRegistry.load_table(folder.path_join("table.json")), "the table loads")
	var nodes := [
		add_floor(), add_target(Vector3(0, 0, distance)), add(load(made[0]).instantiate())
	]
	var events := record(nodes[2].get_node("EnemyBrain"), ["hit_landed", "attack_started"])
	await until(func(): return events.count("hit_landed") > 0, 25, "a hit by " + made[0].get_file())
	await ticks(1)
	for node in nodes:
		node.free()
	return events
