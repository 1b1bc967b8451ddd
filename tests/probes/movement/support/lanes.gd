extends "res://tests/harness/probe.gd"
## The base of probes that try many bodies at once, each in a lane of its own.

const Shapes := preload("shapes.gd")
const SolidPlayer := preload("solid_player.gd")
## Kind, radius and height.
const BODIES := [
	["capsule", 0.15, 0.4],
	["capsule", 0.5, 2.0],
	["centred", 0.35, 1.7],
	["scaled", 1.0, 3.6],
	["on_a_ray", 0.4, 1.8],
	["cylinder", 0.9, 0.7],
	["box", 0.45, 0.5],
	["hull", 0.7, 1.1],
]

var lanes := []


class Lane:
	extends Node3D

	var about := ""
	var brain: EnemyBrain
	var body: CharacterBody3D
	var player: SolidPlayer
	## How high the body's origin is when it stands at y = 0, and the lowest that its feet have been.
	var lift := 0.0
	var lowest := INF

	func _physics_process(_delta):
		if is_instance_valid(body):
			lowest = minf(lowest, feet().y)

	func feet() -> Vector3:
		return body.position - Vector3.UP * lift

	## A box between two corners.
	func block(from: Vector3, to: Vector3, is_mesh := false) -> StaticBody3D:
		var made := Shapes.block(Transform3D(Basis(), (from + to) / 2), (to - from).abs(), is_mesh)
		add_child(made)
		return made

	func add_player(at: Vector3) -> SolidPlayer:
		var made := Build.character(at, 0.4)
		made.set_script(SolidPlayer)
		add_child(made)
		return made as SolidPlayer


func brain_variants():
	return BOTH_MOVERS


## An enemy of one of BODIES at `from`, which is after a solid player at `goal`. Add a floor.
func add_lane(shape: Array, from: Vector3, goal: Vector3, id := "") -> Lane:
	var lane := Lane.new()
	lane.about = "%s as '%s' in lane %d" % [shape, id, lanes.size()]
	lane.position = Vector3(lanes.size() % 8, 0, floori(lanes.size() / 8.0)) * 50
	add_child(lane)
	lanes.append(lane)
	lane.player = lane.add_player(goal)
	lane.body = Shapes.body(shape[0], shape[1], shape[2], from)
	lane.lift = lane.body.position.y - from.y
	lane.brain = EnemyBrain.new()
	var stats := {"id": id, "collision_radius": shape[1], "detection_range": 30, "move_speed": 5}
	lane.brain.enemy_data = Build.stats(stats)
	lane.brain.seed = 1
	lane.brain.target = lane.player
	lane.brain.use_move_and_slide = brain_variant.use_move_and_slide
	lane.body.add_child(lane.brain)
	lane.add_child(lane.body)
	return lane


## Waits until every lane's player has been hit, and checks that each was.
func check_all_hit_within(limit: float):
	for _tenth in limit * 10:
		if lanes.all(func(lane): return lane.player.hits > 0):
			break
		await ticks(6)
	for lane in lanes:
		check(lane.player.hits > 0, "%s hits from %s" % [lane.about, lane.feet()])
