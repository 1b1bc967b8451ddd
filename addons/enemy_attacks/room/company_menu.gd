extends MenuButton
## Brings more enemies into the fight, or sends them away.

const Arena := preload("arena/arena.gd")
const Look := preload("ui/look.gd")
const Make := preload("ui/make.gd")
const Session := preload("session.gd")

var _session: Session
var _arena: Arena


func _init(session: Session, arena: Arena) -> void:
	_session = session
	_arena = arena
	name = "More enemies"
	text = name
	icon = Look.icon("add")
	flat = false
	focus_mode = FOCUS_NONE
	size_flags_vertical = SIZE_SHRINK_BEGIN
	about_to_popup.connect(_fill)
	get_popup().index_pressed.connect(_on_picked)


func _fill() -> void:
	var menu := get_popup()
	var count := _arena.company.members.size()
	var own := str(_arena.brain.enemy_data.get("id"))
	var all := _session.enemies()
	menu.clear()
	for id: String in (
		([own] if own in all else [])
		+ all.keys().filter(func(it: String) -> bool: return it != own)
	):
		menu.add_item(("Another %s" if id == own else "%s") % Make.shortened(id))
		menu.set_item_metadata(-1, all[id])
		menu.set_item_disabled(-1, count >= _arena.company.MOST)
		if menu.item_count == 1 and count > 0:
			menu.add_item("Send the others away")


func _on_picked(index: int) -> void:
	var stats: Variant = get_popup().get_item_metadata(index)
	if stats == null:
		_arena.company.members.clear()
	else:
		_arena.company.members.append(stats)
	_arena.restart()
