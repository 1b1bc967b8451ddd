extends NavigationRegion3D
## The level: walls, cover, and a slope up to a ledge. Enemies find its navigation mesh unaided.

## No enemy appears nearer to the player than this, in metres.
const ELBOW_ROOM := 4.5


func _ready() -> void:
	bake_navigation_mesh(false)


## Places for a wave to appear, in the order of the markers under Gates.
func gates_clear_of(player_position: Vector3) -> Array[Vector3]:
	var gates: Array[Vector3] = []
	for gate: Marker3D in $Gates.get_children():
		if gate.global_position.distance_to(player_position) >= ELBOW_ROOM:
			gates.append(gate.global_position)
	return gates
