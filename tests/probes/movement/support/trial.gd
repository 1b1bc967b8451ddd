extends Node3D
## One generated level: a pack of mixed bodies at one end of a course, and at the other a solid
## player with a thin wall at its back. Each enemy leaves soon after it has hit the player.

const Build := preload("res://tests/harness/build.gd")
const Course := preload("course.gd")
const Shapes := preload("shapes.gd")
const SolidPlayer := preload("solid_player.gd")
## The entries that the table must have, by the kind of their one attack.
const ATTACKS := ["melee_arc", "lunge", "charge", "leap"]
const SECONDS := 90.0

var level_seed: int
var enemies := 0
var faults := []

var _course: Course
var _player: SolidPlayer
var _stood_at: Vector3
var _pack := []
var _seconds := 0.0


static func entries() -> Dictionary:
	var all := {}
	for kind in ATTACKS:
		var attack := {"kind": kind, "needs_line_of_sight": true, "hit_reach": 2.5}
		attack.max_range = 2.5 if kind == "melee_arc" else 4.0
		if kind == "charge":
			attack.stop_on_hit = false
		all[kind] = {"attacks": [attack]}
	return all


func _init(own_seed: int):
	level_seed = own_seed
	var random := RandomNumberGenerator.new()
	random.seed = hash(own_seed)
	var needs := {"width": 0.0, "height": 0.0, "radius": INF}
	for _member in random.randi_range(1, 6):
		var kind: String = Shapes.KINDS[random.randi() % Shapes.KINDS.size()]
		var radius := lerpf(0.15, 1.1, random.randf() ** 1.5)
		var height := Shapes.lowest(kind, radius) + random.randf() ** 2 * 1.5
		_pack.append({"kind": kind, "radius": radius, "height": height})
		needs.width = maxf(needs.width, Shapes.width(kind, radius))
		needs.height = maxf(needs.height, height)
		needs.radius = minf(needs.radius, radius)
	_course = Course.new(random, needs)
	add_child(_course)
	_stood_at = _course.end + Vector3(random.randf_range(-1, 1), 0, -0.6)
	_player = _new_player()
	add_child(_player)
	for member in _pack:
		var place: Vector2 = (
			Vector2(enemies % 2 - 0.5, floori(enemies / 2.0) + 0.5) * (needs.width + 0.3)
		)
		_add_enemy(member, Vector3(place.x, 0, place.y), random)
	rotation.y = random.randf() * TAU if random.randf() < 0.7 else 0.0


func _physics_process(delta):
	_seconds += delta
	for member in _pack.duplicate():
		var at: Vector3 = member.body.position
		if at.y < _course.lowest - 1:
			_retire(member, "fell")
		elif _seconds > member.get("leaves_at", INF):
			_retire(member, "")
		elif _seconds > SECONDS and not member.has("leaves_at"):
			_retire(member, "did not reach the player")
	if _player.position.distance_to(_stood_at) > 0.1:
		faults.append("%s: the player was moved by %s" % [self, _player.position - _stood_at])
		_stood_at = _player.position
		_pack.clear()


func _to_string():
	var mesh := "a" if _course.has_mesh else "no"
	return "level %d (%s; %s navigation mesh)" % [level_seed, ", ".join(_course.parts), mesh]


func is_over() -> bool:
	return _pack.is_empty()


func _new_player() -> SolidPlayer:
	var body := Build.character(_stood_at, 0.4)
	body.set_script(SolidPlayer)
	return body as SolidPlayer


func _add_enemy(member: Dictionary, feet: Vector3, random: RandomNumberGenerator):
	enemies += 1
	member.attack = ATTACKS[random.randi() % ATTACKS.size()]
	var brain := EnemyBrain.new()
	var stats := {"id": member.attack, "collision_radius": member.radius, "detection_range": 100}
	brain.enemy_data = Build.stats(stats.merged({"move_speed": random.randf_range(4.0, 8.0)}))
	brain.seed = random.randi() + 1
	brain.target = _player
	member.slides = random.randf() < 0.25
	brain.use_move_and_slide = member.slides
	brain.hit_landed.connect(func(_target, _hit): member.get_or_add("leaves_at", _seconds + 2))
	member.body = Shapes.body(member.kind, member.radius, member.height, feet)
	member.body.add_child(brain)
	add_child(member.body)


func _retire(member: Dictionary, fault: String):
	if fault:
		var who := "{kind} {radius} by {height}, {attack}, slides: {slides}".format(member)
		faults.append("%s: %s %s, at %s" % [self, who, fault, member.body.position])
	member.body.queue_free()
	_pack.erase(member)
