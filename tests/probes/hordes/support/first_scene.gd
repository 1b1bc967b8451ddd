extends SceneTree
## A player in a closed room of tiles, and one member outside.

const Build := preload("../../../harness/build.gd")
const Build2D := preload("../../../harness/build_2d.gd")


func _initialize() -> void:
	var horde := EnemyHorde2D.new()
	horde.enemy_data = Build.stats({"id": "rat", "collision_radius": 0.3, "detection_range": 50})
	var tiles := Build2D.map(["#######", "#     #", "#     #", "#     #", "#######"])
	var player := Build2D.player(Vector2(3.5, 3))
	for node in [tiles, player, EnemyDirector.new(), horde]:
		root.add_child(node)
	await physics_frame
	var id: int = horde.spawn(Vector2(12, 2.5) * Build2D.TILE)
	await create_timer(8).timeout
	var x := horde.get_member_position(id).x / Build2D.TILE
	print("came up to the wall: %s, got in: %s" % [x < 9, x < 7])
	quit()
