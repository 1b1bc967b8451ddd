extends "res://tests/harness/room_probe.gd"
## The lanes and the fields of combos, events and what an entry inherits, on the duelist's rig.

const UNDO := KEY_Z | KEY_MASK_CMD_OR_CTRL
const SAVE := KEY_S | KEY_MASK_CMD_OR_CTRL
## The clips last: cut 0.9 s, backcut 0.8, chop 1.2, thrust 1 and bash 0.9.
const TABLE := """{ "enemies": {
  "duelist": {
    "stats": { "hp_base": 200 },
    "poise": { "max": 30 },
    "reactions": [{ "on": "guarded", "attack": "bash" }],
    "attacks": [
      { "id": "cut", "clip": "cut", "kind": "none", "track_until_frac": 0.2, "events": [
          { "at": 0.1, "cue": "whoosh" },
          // the edge
          { "at": 0.4, "until": 0.6, "hit": { "reach": 4 } } ],
        "next": [
          { "attack": "thrust", "at_frac": 0.7, "when": { "min_range": 9 } },
          { "attack": "backcut", "at_frac": 0.8 } ] },
      { "id": "backcut", "clip": "backcut", "opener": false, "hit_reach": 6,
        "next": [{ "attack": "chop", "at_frac": 0.75 }] },
      { "id": "chop", "clip": "chop", "opener": false, "hit_reach": 8, "armor": [0.1, 0.6] },
      { "id": "thrust", "clip": "thrust", "opener": false, "kind": "none", "events": [
          { "at": 0.3, "until": 0.6,
            "hit": { "shape": "bone", "bone": "sword", "reach": 1.15, "width": 0.3 } } ],
        "next": [{ "attack": "cut", "chance": 0.25 }] },
      { "id": "bash", "clip": "bash", "opener": false }
    ]
  },
  "heir": {
    "extends": "duelist"
  }
} }
"""


func test_a_combo_is_one_lane_with_its_attacks_end_to_end_and_its_branch_below():
	await _open("duelist")
	var parts: Array = _layout().parts
	var titles := parts.map(func(part): return [part.title, part.line])
	check_eq(titles, [["cut", 0], ["backcut", 0], ["chop", 0], ["thrust if…", 1]], "the parts")
	var starts := [0.0, 0.7 + 0.8 * 0.9, 1.42 + 0.75 * 0.8, 0.7 + 0.7 * 0.9]
	for place in starts.size():
		check_near(parts[place].start, starts[place], 1e-3, "the start of " + parts[place].title)
	check(_strip("then cut 25%").size() > 0, "the way back to the opener is shown")
	check_eq(find("Lane1/Track").layout.parts[0].lane.role, "on guarded", "the reaction's lane")
	check_eq(find("Lane2"), null, "any further lane")
	check_layout("a combo")

	await drag(find("Lane0/Track"), [Vector2(_layout().x_of(2.9), 8)])
	check_eq(find("id/Entry").text, "chop", "the attack that a click on its part chooses")
	await ticks(3)
	check_eq(arena.brain.get_phase(), "recovery", "the pose 0.88 s into the chop")
	await press("Lane0/Play")
	check_eq(_layout().parts[2].lane.record.hit_tick - 42, 26, "the lane's tick")
	# A follow-up starts within a tick, so its own ticks may be counted one short.
	var line: String = await logged("chop hits")
	check_near(line.to_float(), starts[2] + 0.35 * 1.2, 1.0 / 60, "the time in the log")


func test_dragging_an_event_moves_its_hit_and_saves_only_its_numbers():
	await _open("duelist")
	check_eq(await tick_of_hit(0), 64, "the tick of the hit")
	await _drag_span("hit arc 4 m", 0.5, [0.05, -0.3, -0.18])
	check_eq(await tick_of_hit(0), 53, "the tick after the drag")
	check_eq(find("events_1_fields/until/Entry").text, "0.4", "its fields, which the grab opened")
	await tap(SAVE)
	check_eq(saved(), _with('"at": 0.4, "until": 0.6', '"at": 0.2, "until": 0.4'), "the file")
	await tap(UNDO)
	check(find("Undo").disabled, "the whole drag was one step")
	check_eq(await tick_of_hit(0), 64, "the tick after the undo")


func test_every_end_and_follow_up_can_be_dragged_and_stops_at_its_limit():
	await _open("duelist")
	await _drag_span("hit arc 4 m", 1.0, [0.09])
	await _drag_span("hit arc 4 m", 0.0, [-0.09])
	await _drag_span("cue whoosh", 0.5, [-0.5])
	await _drag_span("tracks", 1.0, [0.09])
	await _drag_span("armour", 1.0, [0.24])
	await _drag_span("armour", 0.5, [2.0])
	var start := Vector2(_layout().x_of(_layout().parts[2].start), 28)
	await drag(find("Lane0/Track"), [start, start + _pixels(0.12)])
	await tap(SAVE)
	var expected := _with('"at": 0.4, "until": 0.6', '"at": 0.3, "until": 0.7')
	expected = expected.replace('"at": 0.1', '"at": 0').replace('frac": 0.2', 'frac": 0.3')
	expected = expected.replace("[0.1, 0.6]", "[0.3, 1]").replace("0.75", "0.9")
	check_eq(saved(), expected, "the file")


func test_an_edit_to_an_inherited_row_is_an_override_and_leaves_the_parent_alone():
	await _open("heir")
	var ids := _ids()
	await drag(find("Lane0/Track"), [Vector2(_layout().x_of(_layout().parts[2].start + 0.1), 8)])
	var slider := find("hit_reach/Slider")
	await bring_into_view(slider)
	await drag(slider, [0.3, 0.5, 1.0].map(func(share): return slider.size * Vector2(share, 0.5)))
	# With no rig, each clip lasts 0.8 s.
	await _drag_span("hit arc 4 m", 0.5, [0.04, 0.08])
	check_eq(_ids(), ids, "the order of the rows")
	await tap(SAVE)
	check(saved().begins_with(TABLE.get_slice('"heir"', 0)), "the parent is as it was")
	var events := [{"at": 0.1, "cue": "whoosh"}, {"at": 0.5, "until": 0.7, "hit": {"reach": 4.0}}]
	var rows := [{"id": "chop", "hit_reach": 15.0}, {"id": "cut", "events": events}]
	check_eq(_saved_entry("heir").attacks, rows, "the overrides")

	await press("Duplicate")
	await tap(SAVE)
	var copy: Dictionary = _saved_entry("duelist").attacks[0]
	copy.merge({"id": "cut_2", "events": events}, true)
	check_eq([find("id/Entry").text, _saved_entry("heir").attacks[2]], ["cut_2", copy], "a copy")
	await press("Lane0/Play")
	await press("Remove")
	check_eq(_ids(), ids + ["cut_2"], "the rows, once an override is removed")
	check_eq(_row("heir", "cut").events[1].at, 0.4, "the event that it inherits again")


func test_the_fields_add_edit_and_remove_events_and_follow_ups():
	await open_one({"attacks": [{"id": "a"}, {"id": "b", "opener": false}]})
	await press("EVENTS")
	await pick("events/Add", "hit")
	await pick("events_0_fields/shape/Choice", "ring")
	await pick("events/Add", "summon")
	check("names no scene" in find("events_1/Note").text, "the fault is beside the event")
	await pick("events/Add", "cast")
	await pick("events_2_fields/cast/Picker", "gibarta")
	check(find("TECHNIQUE GIBARTA") != null, "the technique has its fields")
	await press("events_1/Delete")
	await press("FOLLOW-UPS")
	await pick("next/Add", "b")
	await press("next_0_fields/when/Switch")
	await enter("next_0_fields/hp_below", "0.5")
	await press("AIM AND DEFENCE")
	await pick("aim/Choice", "lead")
	await press("parryable/Switch")
	await press("armor/Switch")
	await enter("to", "0.9")
	check_layout("the fields")
	await tap(SAVE)
	var row := {
		"id": "a",
		"events":
		[{"at": 0.4, "until": 0.5, "hit": {"shape": "ring"}}, {"at": 0.4, "cast": "gibarta"}],
		"next": [{"attack": "b", "chance": 0.5, "at_frac": 0.8, "when": {"hp_below": 0.5}}],
		"aim": "lead",
		"parryable": false,
		"armor": [0.2, 0.9],
	}
	check_eq(_saved_entry("one").attacks[0], row, "the row")
	check_eq([_layout().parts.size(), find("Lane1")], [2, null], "the two share a lane")


func test_the_fields_of_an_entry_write_its_own_keys_over_what_it_inherits():
	await _open("heir")
	await press("Enemy")
	await enter("max", "50")
	await press("GUARD")
	await press("guard/Switch")
	await press("PARTS")
	await enter("parts", "left arm")
	await enter("parts_0_fields/health", "12")
	await pick("reactions/Add", "parried")
	await enter("turn_speed_deg", "180")
	await tap(SAVE)
	var entry := {
		"extends": "duelist",
		"poise": {"max": 50.0},
		"guard": {},
		"parts": {"left arm": {"health": 12.0}},
		"reactions": [{"on": "guarded", "attack": "bash"}, {"on": "parried", "attack": "cut"}],
		"fsm": {"turn_speed_deg": 180.0},
	}
	check_eq(_saved_entry("heir"), entry, "the entry")
	await ticks(2)
	check_eq(arena.brain.get_part_health("left arm"), 12, "the part, in the fight")


func test_a_drag_finds_its_event_past_a_faulty_one():
	var events := [{"at": "soon", "hit": 3}, {"at": 0.5, "cue": "x"}]
	await open_one({"attacks": [{"events": events, "next": [7, {"attack": "nobody"}]}]})
	await _drag_span("cue x", 0.5, [0.08])
	await tap(SAVE)
	events[1].at = 0.6
	events[0].hit = 3.0
	check_eq(_saved_entry("one").attacks[0].events, events, "the events")
	check(find("events_0_fields/at/Note") != null, "the fault is beside its field")


func test_the_dummy_blocks_and_parries():
	await _open("duelist")
	await pick("Answer", "Blocks")
	await press("Lane0/Play")
	await logged("backcut is blocked")
	await pick("Answer", "Parries")
	await press("Lane0/Play")
	await logged("cut is parried")
	check_eq(arena.brain.get_state(), EnemyBrain.HURT, "the enemy's state")


func test_the_overlay_shows_the_blade_on_the_sword_while_a_bone_hit_is_live():
	await _open("duelist")
	var skeleton: Skeleton3D = arena.find_children("", "Skeleton3D", true, false)[0]
	for fraction in [0.2, 0.35, 0.55, 0.7]:
		arena.scrub(3, 0.7 + fraction)
		await ticks(3)
		var mesh: Mesh = arena.director.get_node("DebugDraw/Blades").mesh
		check_eq(mesh.get_surface_count(), int(fraction in [0.35, 0.55]), "blades at %s" % fraction)
		if mesh.get_surface_count():
			var pose := skeleton.get_bone_global_pose(skeleton.find_bone("sword"))
			var middle := skeleton.global_transform * pose * Vector3(0, 1.15 / 2, 0)
			check_near(mesh.get_aabb().get_center(), middle, 0.1, "the middle of the blade")


func test_starting_over_takes_away_whom_it_has_summoned():
	var minion := Build.enemy(Vector3.ZERO, {"id": "minion"}, {})
	var scene := PackedScene.new()
	for child in minion.get_parent().get_children():
		child.owner = minion.get_parent()
	scene.pack(minion.get_parent())
	minion.get_parent().free()
	var path := scratch_folder.path_join("minion.tscn")
	ResourceSaver.save(scene, path)
	var call := {"at": 0.2, "summon": {"scene": path, "count": 2}}
	await open_one({"attacks": [{"kind": "none", "cooldown": 99, "events": [call]}]})
	await press("Lane0/Play")
	await logged("it summons")
	check_eq(arena.find_children("", "EnemyBrain", true, false).size(), 3, "the enemies")
	await seconds(1)
	for brain: EnemyBrain in arena.find_children("", "EnemyBrain", true, false):
		check(brain.get_parent().position.y > -0.1, "each stands on the room's floor")
	await tap(KEY_R)
	check_eq(arena.find_children("", "EnemyBrain", true, false).size(), 1, "those left")


func _open(enemy: String):
	await open_room(TABLE, "")
	await press(enemy)


func _layout() -> RefCounted:
	return find("Lane0/Track").layout


func _strip(label: String) -> Dictionary:
	var strips: Array = _layout().strips.filter(func(it): return it.span.label == label)
	return strips[0] if strips else {}


func _pixels(time: float) -> Vector2:
	return Vector2(_layout().x_of(time) - _layout().x_of(0), 0)


## Grabs a span at a share of its length, and drags it through these offsets, in seconds.
func _drag_span(label: String, share: float, offsets: Array):
	if check(_strip(label).size() > 0, label + " is on the lane"):
		var rect: Rect2 = _strip(label).rect
		var from := rect.position + rect.size * Vector2(share, 0.5)
		await drag(find("Lane0/Track"), ([0.0] + offsets).map(func(it): return from + _pixels(it)))


func _with(old: String, new: String) -> String:
	return TABLE.replace(old, new)


func _saved_entry(enemy: String) -> Dictionary:
	return JSON.parse_string(saved().replace("// the edge", "")).enemies[enemy]


func _row(enemy: String, id: String) -> Dictionary:
	return EnemyAttackRegistry.get_attacks(enemy).filter(func(it): return it.id == id)[0]


func _ids() -> Array:
	return room.workshop.sheet.lanes.map(func(lane): return lane.id)
