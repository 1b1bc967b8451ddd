extends RefCounted
## Where everything on a track lies, in pixels: its attacks, their spans, and what can be grabbed.

const MARGIN := 8.0
## A line has its words, under them its bar, and under that its strips of spans.
const WORDS_HEIGHT := 17.0
const BAR_HEIGHT := 22.0
const STRIP_HEIGHT := 15.0
const GAP := 5.0
## Pixels to either side of an edge in which it is grabbed.
const GRIP := 7.0
const FONT_SIZE := 11

## The native class's parts, each with its `lane`, its `title`, the `end` of its bar and its `top`.
var parts: Array[Dictionary] = []
## Each has a `span`, the `part` that it belongs to and a `rect`.
var strips: Array[Dictionary] = []
## Each has a `grip`, its `part`, the `path` of what it moves, and the `rect` that it is grabbed in.
## An edge of a bar has an `x` too.
var grips: Array[Dictionary] = []
var height := WORDS_HEIGHT + BAR_HEIGHT + GAP

var _font: Font
var _seconds := 1.0
var _width := 1.0
## The strip of each span, by its path.
var _levels: Dictionary[String, int] = {}


## The time at which the last of a combo's attacks is over.
static func end_of(combo: Array, lanes: Array) -> float:
	var end := func(part: Dictionary) -> float:
		return part.zero + lanes[part.row].get("record", {}).get("end", 0.0)
	return combo.map(end).max()


## The time in its own attack at which a phase starts.
static func start_of(lane: Dictionary, phase: String) -> float:
	var start := 0.0
	for earlier: String in ["telegraph", "windup", "active", "recovery"]:
		if earlier == phase:
			break
		start += lane.record.timeline[earlier]
	return start


func set_scale(font: Font, seconds: float, width: float) -> void:
	_font = font
	_seconds = seconds
	_width = maxf(width, 4 * MARGIN)


## While `is_held`, spans keep to their strips, so that none jumps from under the pointer.
func arrange(combo: Array, lanes: Array, is_held: bool) -> void:
	parts.assign(combo.map(_placed.bind(combo, lanes)))
	strips.clear()
	grips.clear()
	if not is_held:
		_levels.clear()
	height = 0.0
	for line: int in parts.map(func(part: Dictionary) -> int: return part.line).max() + 1:
		var taken: Array[Rect2] = []
		var bottom := height + WORDS_HEIGHT + BAR_HEIGHT
		for part in parts:
			if part.line == line:
				part.top = height
				_add_edges(part)
				for span: Dictionary in part.lane.spans + _loose_links(part):
					bottom = maxf(bottom, _add_strip(part, span, taken))
		height = bottom + GAP


func x_of(time: float) -> float:
	return remap(time, 0, _seconds, MARGIN, _width - MARGIN)


func time_at(x: float) -> float:
	return remap(x, MARGIN, _width - MARGIN, 0, _seconds)


func width_of(text: String) -> float:
	return _font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE).x


## The last part that starts above and to the left of a point.
func part_at(at: Vector2) -> Dictionary:
	var found := parts[0]
	for part in parts:
		var is_later: bool = part.line >= found.line
		if is_later and part.top <= at.y and x_of(part.start) <= at.x:
			found = part
	return found


## Of two edges in one place, the side that the pointer is on decides.
func grip_at(at: Vector2) -> Dictionary:
	var nearest := {}
	var least := INF
	for each in grips:
		var offset: float = at.x - each.x if each.has("x") else GRIP
		var is_nearer := absf(offset) < least or (offset >= 0 and is_equal_approx(offset, least))
		if each.rect.has_point(at) and is_nearer:
			nearest = each
			least = absf(offset)
	return nearest


func _placed(part: Dictionary, combo: Array, lanes: Array) -> Dictionary:
	var lane: Dictionary = lanes[part.row]
	var placed := part.merged({"lane": lane, "title": lane.id, "top": 0.0})
	placed.end = part.get("cut", part.zero + start_of(lane, ""))
	if part.has("after"):
		placed.link = lanes[combo[part.after[0]].row].links[part.after[1]]
		placed.title = placed.link.label
	return placed


func _add_edges(part: Dictionary) -> void:
	var top: float = part.top + WORDS_HEIGHT - 3
	var add := func(grip: Dictionary, owner: Dictionary, time: float, path: String) -> void:
		var rect := Rect2(x_of(time) - GRIP, top, 2 * GRIP, BAR_HEIGHT + 5)
		grips.append({"grip": grip, "part": owner, "path": path, "rect": rect, "x": x_of(time)})
	for grip: Dictionary in part.lane.handles:
		var is_skipped: bool = grip.key == "telegraph_hold" and part.has("link")
		is_skipped = is_skipped and is_equal_approx(grip.time, part.lane.skipped)
		if not is_skipped and part.zero + grip.time <= part.end + 1e-6:
			add.call(grip, part, part.zero + grip.time, grip.numbers[0][0])
	if part.has("link") and part.link.has("grip"):
		add.call(part.link.grip, parts[part.after[0]], part.start, part.link.path)


## The follow-ups to attacks that are on the lane already, as spans of no length.
func _loose_links(part: Dictionary) -> Array:
	var is_loose := func(link: Dictionary) -> bool:
		return parts.all(func(it: Dictionary) -> bool: return it.get("link") != link)
	var as_span := func(link: Dictionary) -> Dictionary:
		var span := {"kind": "next", "label": "then " + link.label}
		if link.has("grip"):
			span.whole = link.grip
		return span.merged({"path": link.path, "times": [link.time, link.time], "pulses": []})
	return part.lane.links.filter(is_loose).map(as_span)


## Puts a span on the first strip that has room for it and its label. Returns the bottom of that.
func _add_strip(part: Dictionary, span: Dictionary, taken: Array[Rect2]) -> float:
	var left := x_of(maxf(part.zero + span.times[0], part.start))
	var width := maxf(x_of(part.zero + span.times[1]) - left, 0)
	var label_width := width_of(span.label) + 10
	var label_left := left if label_width <= width else left + width + 2
	if label_left + label_width > _width:
		label_left = left - label_width - 2
	var room := Rect2(left - 5, 0, width + 10, 1).merge(Rect2(label_left, 0, label_width, 1))
	while taken.any(room.intersects):
		room.position.y += 1
	room.position.y = _levels.get_or_add(span.path, int(room.position.y))
	taken.append(room)
	var top: float = part.top + WORDS_HEIGHT + BAR_HEIGHT + 3 + room.position.y * STRIP_HEIGHT
	var rect := Rect2(left, top, width, STRIP_HEIGHT - 2)
	strips.append({"span": span, "part": part, "rect": rect, "label_left": label_left + 5})
	# A short span is stretched from just outside it, so that its middle stays free to move it by.
	var inset := minf(width / 4, 4.0) if width > 0 else -5.0
	var zones := {
		"whole": [room.position.x, room.end.x],
		"start": [left - 5, left + inset],
		"end": [left + width - inset, left + width + 5 - minf(inset, 0)],
	}
	for zone: String in zones:
		if span.has(zone):
			var within := Rect2(zones[zone][0], top, zones[zone][1] - zones[zone][0], STRIP_HEIGHT)
			grips.append({"grip": span[zone], "part": part, "path": span.path, "rect": within})
	return rect.end.y - 2
