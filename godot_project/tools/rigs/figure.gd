@abstract
extends RefCounted
## Builds a skinned low-poly figure: name a joint, then add the shapes that move with it.
##
## Places are in metres from between the feet: +X is its left, +Y is up and +Z is ahead.
## Only the left half is written. The right half is its mirror image.

const INK := Color("1d1b26")
const IVORY := Color("f6eed8")
const STEEL := Color("8b95a8")
const IRON := Color("434a5c")
const MIRROR := Vector3(-1, 1, 1)
## The scale of what is not shown. Zero would leave a transform that cannot be inverted.
const TINY := 0.01
const FIN_THICKNESS := 0.04

var scene := Node3D.new()
var skeleton := Skeleton3D.new()

var _pivots: Dictionary[String, Vector3] = {}
var _surfaces: Dictionary[Material, SurfaceTool] = {}
var _paint := StandardMaterial3D.new()
var _glows: Dictionary[Color, StandardMaterial3D] = {}
var _selected: Array[String] = []


func _init() -> void:
	_paint.resource_name = "paint"
	_paint.vertex_color_use_as_albedo = true
	_paint.roughness = 0.8


## Adds the joints and their shapes.
@abstract func shape() -> void


static func v(x := 0.0, y := 0.0, z := 0.0) -> Vector3:
	return Vector3(x, y, z)


## Starts a joint that turns about `pivot`. With no parent it hangs from the figure itself.
func joint(name: String, parent: String, pivot: Vector3) -> void:
	var bone := skeleton.add_bone(name)
	skeleton.set_bone_parent(bone, skeleton.find_bone(parent))
	skeleton.set_bone_rest(bone, Transform3D(Basis.IDENTITY, pivot - _pivots.get(parent, v())))
	_pivots[name] = pivot
	select(name)


## Starts the joints `name`_l and `name`_r. Their parent may be a pair too.
func pair(name: String, parent: String, pivot: Vector3) -> void:
	var parents := sides_of(parent)
	joint(name + "_l", parents[0], pivot)
	joint(name + "_r", parents[-1], pivot * MIRROR)
	select(name)


## Returns to an earlier joint or pair, or to one side of a pair.
func select(name: String) -> void:
	_selected = sides_of(name)


## The joints that `name` stands for: itself, or the left and right of a pair.
func sides_of(name: String) -> Array[String]:
	var names: Array[String] = [name, name + "_l", name + "_r"]
	return names.filter(func(side: String) -> bool: return side in _pivots)


## Hides the current joint until a pose grows it.
func conceal() -> void:
	for name in _selected:
		var bone := skeleton.find_bone(name)
		skeleton.set_bone_rest(bone, skeleton.get_bone_rest(bone).scaled_local(Vector3.ONE * TINY))


## Makes every shape of this colour give light.
func glow(color: Color) -> void:
	var material := StandardMaterial3D.new()
	material.resource_name = "glow_" + color.to_html(false)
	material.albedo_color = color.darkened(0.85)
	material.emission_enabled = true
	# The exporter converts this to sRGB where glTF wants linear, so that must be undone too.
	material.emission = color.srgb_to_linear().srgb_to_linear()
	_glows[color] = material


func ball(color: Color, centre: Vector3, size: Vector3) -> void:
	var is_small := size.length() < 0.6
	var bands := 3 if is_small else 5
	var rings: Array[PackedVector3Array] = []
	for band in bands + 1:
		var angle := PI * band / bands
		var middle := centre + Vector3.UP * size * cos(angle) / 2
		rings.append(_ring(middle, Basis.from_scale(size * sin(angle) / 2), 5 if is_small else 8))
	_add(color, rings)


## A box whose top is `taper` times as wide and deep as its bottom.
func box(color: Color, centre: Vector3, size: Vector3, taper := 1.0) -> void:
	var up := Vector3.UP * size / 2
	var corner := Basis.from_scale(size / sqrt(2))
	_add(color, [_ring(centre - up, corner, 4), _ring(centre + up, corner * taper, 4)])


## A rod with a radius at each end. With no second radius it is a spike.
func rod(color: Color, from: Vector3, to: Vector3, radius: float, end_radius := 0.0) -> void:
	var along := Basis(Quaternion(Vector3.UP, from.direction_to(to)))
	var thickest := maxf(radius, end_radius)
	var sides := 4 if thickest < 0.1 else 6 if thickest < 0.3 else 8
	_add(color, [_ring(from, along * radius, sides), _ring(to, along * end_radius, sides)])


## A flat, convex plate: a wing, a leaf or a blade.
func fin(color: Color, corners: PackedVector3Array) -> void:
	var half := Plane(corners[0], corners[1], corners[2]).normal * FIN_THICKNESS / 2
	var shift := Transform3D(Basis.IDENTITY, half)
	_add(color, [shift * corners, shift.inverse() * corners])


## A pair of eyes that look ahead and a little outward.
func eyes(color: Color, centre: Vector3, size: float) -> void:
	ball(color, centre, Vector3.ONE * size)
	ball(INK, centre + v(0.12, 0.08, 0.3) * size, Vector3.ONE * size * 0.55)


## Turns the shapes into one mesh, each corner of which follows a single bone.
func finish() -> void:
	var model := MeshInstance3D.new()
	model.name = "Mesh"
	model.mesh = ArrayMesh.new()
	for surface: SurfaceTool in _surfaces.values():
		surface.index()
		surface.commit(model.mesh)
	model.skin = Skin.new()
	for name in _pivots:
		model.skin.add_bind(skeleton.find_bone(name), Transform3D(Basis.IDENTITY, -_pivots[name]))
	model.skeleton = ^".."
	skeleton.name = "Skeleton3D"
	skeleton.reset_bone_poses()
	scene.add_child(skeleton)
	skeleton.add_child(model)
	skeleton.owner = scene
	model.owner = scene


func _ring(centre: Vector3, axes: Basis, sides: int) -> PackedVector3Array:
	var points := PackedVector3Array()
	for side in sides:
		var angle := TAU * (side + 0.5) / sides
		points.append(centre + axes * v(sin(angle), 0, cos(angle)))
	return points


func _add(color: Color, rings: Array[PackedVector3Array]) -> void:
	var centre := Vector3.ZERO
	for ring in rings:
		for point in ring:
			centre += point / (rings.size() * ring.size())
	var faces := _faces(rings)
	_add_faces(_selected[0], color, faces, centre)
	var is_beside_spine := _pivots[_selected[0]].x == 0 and centre.x > 0.01
	if _selected.size() == 2 or is_beside_spine:
		var mirror := Transform3D(Basis.from_scale(MIRROR))
		_add_faces(_selected[-1], color, mirror * faces, mirror * centre)


## The triangles that join each ring to the next, and close both ends.
func _faces(rings: Array[PackedVector3Array]) -> PackedVector3Array:
	var faces := PackedVector3Array()
	for at in range(1, rings.size()):
		var low := rings[at - 1]
		var high := rings[at]
		for side in low.size():
			faces.append_array([low[side - 1], low[side], high[side]])
			faces.append_array([low[side - 1], high[side], high[side - 1]])
	for cap: PackedVector3Array in [rings[0], rings[-1]]:
		for side in range(2, cap.size()):
			faces.append_array([cap[0], cap[side - 1], cap[side]])
	return faces


## Every shape is convex, so a face's outside is the side away from `centre`.
func _add_faces(name: String, color: Color, faces: PackedVector3Array, centre: Vector3) -> void:
	var surface := _surface(_glows.get(color, _paint))
	surface.set_bones([skeleton.find_bone(name), 0, 0, 0])
	surface.set_weights([1.0, 0.0, 0.0, 0.0])
	for at in range(0, faces.size(), 3):
		var corners := faces.slice(at, at + 3)
		var normal := (corners[2] - corners[0]).cross(corners[1] - corners[0])
		if normal.length() < 1e-6:
			continue
		if normal.dot(corners[0] - centre) < 0:
			corners.reverse()
			normal = -normal
		for corner in corners:
			if color not in _glows:
				# The Compatibility renderer takes a vertex colour as sRGB, whatever glTF says.
				surface.set_color(color)
			# Snapping lets the two triangles of a flat side share their corners.
			surface.set_normal(normal.normalized().snappedf(0.001).normalized())
			surface.add_vertex(corner)


func _surface(material: Material) -> SurfaceTool:
	if material not in _surfaces:
		var surface := SurfaceTool.new()
		surface.begin(Mesh.PRIMITIVE_TRIANGLES)
		surface.set_material(material)
		_surfaces[material] = surface
	return _surfaces[material]
