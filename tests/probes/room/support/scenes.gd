extends RefCounted
## Generated models and arenas for the probes of bosses.

const BONES := 8
const SPACING := 0.75


## A skinned chain of bones along +X, with the clip `arm_wat`, which raises its root by 1 m.
static func tentacle() -> Node3D:
	var model := Node3D.new()
	var skeleton := Skeleton3D.new()
	skeleton.name = "Skeleton"
	model.add_child(skeleton)
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for bone in BONES:
		skeleton.add_bone("joint%d" % bone)
		skeleton.set_bone_parent(bone, bone - 1)
		skeleton.set_bone_rest(bone, Transform3D(Basis(), Vector3.RIGHT * SPACING * mini(bone, 1)))
		for side in 6 if bone else 0:
			for corner in [[-1, 0], [0, 0], [0, 1], [-1, 0], [0, 1], [-1, 1]]:
				var ring: int = bone + corner[0]
				var out := Vector3.UP.rotated(Vector3.RIGHT, (side + corner[1]) * TAU / 6)
				surface.set_normal(out)
				surface.set_bones([ring, 0, 0, 0])
				surface.set_weights([1, 0, 0, 0])
				surface.add_vertex(Vector3.RIGHT * ring * SPACING + out * 0.05 * (BONES - ring))
	skeleton.reset_bone_poses()
	var mesh := MeshInstance3D.new()
	mesh.mesh = surface.commit()
	mesh.skeleton = ^".."
	skeleton.add_child(mesh)
	var clip := Animation.new()
	var track := clip.add_track(Animation.TYPE_POSITION_3D)
	clip.track_set_path(track, "Skeleton:joint0")
	clip.position_track_insert_key(track, 0, Vector3.ZERO)
	clip.position_track_insert_key(track, 1, Vector3.UP)
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("arm_wat", clip)
	model.add_child(player)
	return model


## A mesh floor of 24 m with its top at `height`, with no collider and no light.
static func platform(height: float) -> Node3D:
	var arena := Node3D.new()
	var ground := MeshInstance3D.new()
	ground.name = "Platform"
	ground.mesh = BoxMesh.new()
	ground.mesh.size = Vector3(24, 1, 24)
	ground.position.y = height - 0.5
	arena.add_child(ground)
	return arena


## Saves a node as a scene, and frees it.
static func save(node: Node, path: String) -> void:
	for child in node.find_children("*", "", true, false):
		child.owner = node
	var scene := PackedScene.new()
	scene.pack(node)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	ResourceSaver.save(scene, path)
	node.free()
