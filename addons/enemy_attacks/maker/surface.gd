@tool
extends RefCounted
## Points of a model's visible meshes, which follow its bones and its nodes.

## Of a mesh with more vertices, only some are read.
const MOST_READ := 40000
## About this many of each mesh's are kept, to measure the body by.
const MOST_KEPT := 600

var _root: Node3D
## By the node and the bone that carry them.
var _pieces: Dictionary[Array, Piece] = {}


class Piece:
	var node: Node3D
	## -1 if the node itself carries it.
	var bone := -1
	## The point that is farthest from the joint: a hand's fingers, or a blade's tip.
	var tip := Vector3.ZERO
	var points: Array[Vector3] = []
	var is_held := false


func _init(root: Node3D) -> void:
	_root = root
	for mesh: MeshInstance3D in root.find_children("", "MeshInstance3D", true, false):
		if mesh.mesh and _is_shown(mesh):
			for surface in mesh.mesh.get_surface_count():
				_read(mesh, mesh.mesh.surface_get_arrays(surface))


## Where each piece's tip now is, from the root.
func tips() -> PackedVector3Array:
	var all := PackedVector3Array()
	for piece: Piece in _pieces.values():
		all.append(_place_of(piece) * piece.tip)
	return all


## Points all over it, as it is now posed. What it holds in its hands is left out.
func points() -> PackedVector3Array:
	var all := PackedVector3Array()
	var worn := _pieces.values().filter(func(piece: Piece) -> bool: return not piece.is_held)
	for piece: Piece in worn if worn else _pieces.values():
		all.append_array(_place_of(piece) * PackedVector3Array(piece.points + [piece.tip]))
	return all


func _read(mesh: MeshInstance3D, arrays: Array) -> void:
	if arrays.is_empty() or not arrays[Mesh.ARRAY_VERTEX] is PackedVector3Array:
		return
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var skeleton := mesh.get_node_or_null(mesh.skeleton) as Skeleton3D
	var is_skinned: bool = skeleton != null and arrays[Mesh.ARRAY_BONES] != null
	var binds := _binds_of(mesh, skeleton) if is_skinned else [_bind_of(mesh)]
	var bones: Variant = arrays[Mesh.ARRAY_BONES]
	var weights: Variant = arrays[Mesh.ARRAY_WEIGHTS]
	var each := floori(bones.size() / float(vertices.size())) if is_skinned else 0
	var read := range(0, vertices.size(), ceili(vertices.size() / float(MOST_READ)))
	var keep_every := ceili(read.size() / float(MOST_KEPT))
	for count in read.size():
		var strongest: int = read[count] * each
		for slot in range(strongest + 1, strongest + each):
			strongest = slot if weights[slot] > weights[strongest] else strongest
		var bind: int = bones[strongest] if is_skinned else 0
		if bind < binds.size():
			var piece: Piece = binds[bind][0]
			var point: Vector3 = binds[bind][1] * vertices[read[count]]
			if point.length_squared() > piece.tip.length_squared():
				piece.tip = point
			if count % keep_every == 0:
				piece.points.append(point)
	for key: Array in _pieces.keys():
		if _pieces[key].points.is_empty() and not _pieces[key].tip:
			_pieces.erase(key)


## For each bone of a skin: its piece, and the way from the mesh's space into that.
func _binds_of(mesh: MeshInstance3D, skeleton: Skeleton3D) -> Array:
	var skin := mesh.skin if mesh.skin else skeleton.create_skin_from_rest_transforms()
	var binds := []
	for bind in skin.get_bind_count():
		var named := skin.get_bind_name(bind)
		var bone := skeleton.find_bone(named) if named else skin.get_bind_bone(bind)
		binds.append([_piece(skeleton, bone, false), skin.get_bind_pose(bind)])
	return binds


## An attachment moves only at the end of a frame, so what hangs on it follows its bone here.
func _bind_of(mesh: Node3D) -> Array:
	var above := mesh
	while above and above != _root and not above is BoneAttachment3D:
		above = above.get_parent() as Node3D
	if not above is BoneAttachment3D or above.get_skeleton() == null:
		return [_piece(mesh, -1, false), Transform3D.IDENTITY]
	var bone: String = above.bone_name
	var is_held := "hand" in bone.to_lower() or "weapon" in bone.to_lower()
	var piece := _piece(above.get_skeleton(), above.get_skeleton().find_bone(bone), is_held)
	return [piece, above.global_transform.affine_inverse() * mesh.global_transform]


func _piece(node: Node3D, bone: int, is_held: bool) -> Piece:
	var piece: Piece = _pieces.get_or_add([node, bone, is_held], Piece.new())
	piece.node = node
	piece.bone = bone
	piece.is_held = is_held
	return piece


func _place_of(piece: Piece) -> Transform3D:
	var place := _root.global_transform.affine_inverse() * piece.node.global_transform
	return place * piece.node.get_bone_global_pose(piece.bone) if piece.bone >= 0 else place


func _is_shown(node: Node) -> bool:
	return node == _root or node.get("visible") != false and _is_shown(node.get_parent())
