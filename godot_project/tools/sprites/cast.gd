extends RefCounted
## Paints the level's characters. Each faces right, with its feet at the middle of the bottom edge.

const Canvas := preload("canvas.gd")
const Poses := preload("poses.gd")

const FRAME := Vector2i(112, 72)
const FIGURES := {
	"hero": {"coat": "2fa58a", "head": "scarf", "weapon": "sabre", "is_hero": true},
	"officer": {"coat": "3d62c9", "head": "cap", "weapon": "sabre"},
	"captain": {"coat": "7d3a9e", "head": "plume", "weapon": "sabre"},
	"soldier": {"coat": "c5413c", "head": "shako", "weapon": "musket"},
	"rat": {"coat": "8f8794", "head": "rat", "weapon": "bomb"},
}
const SKIN := Color("f0bf94")
const PINK := Color("e8939c")
const GOLD := Color("f5c84b")
const STEEL := Color("dfe8f0")
const WOOD := Color("7d5030")
const FELT := Color("332e45")

var _canvas := Canvas.new(FRAME)
var _figure: Dictionary
var _pose: Dictionary
var _coat: Color
var _is_rat: bool


func _init(figure: Dictionary, pose: Dictionary) -> void:
	_figure = figure
	_pose = pose.merged(Poses.REST)
	_coat = Color(figure.coat).lightened(0.75 if _pose.flash else 0.0)
	_is_rat = figure.head == "rat"


func paint() -> Image:
	var fall := deg_to_rad(_pose.fall)
	var feet := Vector2(FRAME.x / 2.0, FRAME.y - 1 - 5 * sin(fall))
	_canvas.transform = Transform2D(-fall, feet)
	var hip := Vector2(0, (-9 if _is_rat else -16) + _pose.bob)
	var shoulder := hip + Vector2(_pose.lean, -8 if _is_rat else -13)
	var hand := shoulder + Vector2.from_angle(deg_to_rad(_pose.arm)) * 11

	_paint_legs(hip)
	_paint_trunk(hip, shoulder)
	_paint_head(shoulder + Vector2(1 + _pose.lean / 4.0, -8))
	_canvas.limb(shoulder, hand, 2.2, _coat.darkened(0.3))
	if _pose.armed:
		_paint_weapon(hand, Vector2.from_angle(deg_to_rad(_pose.weapon)))
	_canvas.disc(hand, 2, PINK if _is_rat else SKIN)
	if _pose.startled:
		_canvas.box(-15, shoulder.y - 29, 3, 8, GOLD)
		_canvas.box(-15, shoulder.y - 19, 3, 3, GOLD)
	_canvas.outline()
	return _canvas.image


func _paint_legs(hip: Vector2) -> void:
	var cloth := _coat if _is_rat else Color("e3dccb")
	for side: int in [-1, 1]:
		var foot := Vector2(_pose.step * side, -2)
		_canvas.limb(hip, foot, 2.4, cloth.darkened(0.25 if side < 0 else 0.0))
		_canvas.limb(foot, foot + Vector2(3, 0), 2.2, PINK if _is_rat else FELT)


func _paint_trunk(hip: Vector2, shoulder: Vector2) -> void:
	if _is_rat:
		_canvas.limb(hip, hip + Vector2(-13, 3), 1.1, PINK)
		_canvas.limb(hip + Vector2(-13, 3), hip + Vector2(-19, -5), 1.0, PINK)
		_canvas.limb(hip, shoulder + Vector2(0, 2), 6.5, _coat)
		_canvas.disc(hip + Vector2(3, -1), 3.5, _coat.lightened(0.4))
		return
	_canvas.polygon([shoulder, hip + Vector2(-9, 6), hip + Vector2(2, 3)], _coat.darkened(0.3))
	_canvas.limb(hip + Vector2(0, -2), shoulder + Vector2(0, 2), 5.5, _coat)
	_canvas.box(hip.x - 5, hip.y - 2, 11, 2, GOLD)


func _paint_head(at: Vector2) -> void:
	var body := _canvas.transform
	_canvas.transform = body.translated_local(at)
	_canvas.disc(Vector2.ZERO, 5.5, _coat if _is_rat else SKIN)
	match _figure.head:
		"scarf":
			_canvas.limb(Vector2(-3, -4), Vector2(3, -4), 2.6, Color("e8663c"))
			_canvas.limb(Vector2(-5, -3), Vector2(-11, 1), 1.4, Color("e8663c"))
		"cap":
			_canvas.box(-6, -8, 12, 5, _coat)
			_canvas.box(-6, -4, 15, 2, FELT)
			_canvas.box(2, -7, 2, 2, GOLD)
		"plume":
			_canvas.limb(Vector2(0, -10), Vector2(-8, -13), 2.2, Color.WHITE)
			_canvas.polygon([Vector2(-12, -3), Vector2(0, -12), Vector2(12, -3)], FELT)
			_canvas.box(-11, -4, 22, 1, GOLD)
			_canvas.limb(Vector2(0, 4), Vector2(4, 4), 2.5, WOOD)
		"shako":
			_canvas.box(-5, -14, 10, 11, FELT)
			_canvas.box(-5, -4, 13, 2, FELT)
			_canvas.disc(Vector2(3, -15), 2.2, _coat)
		"rat":
			_canvas.polygon([Vector2(2, -4), Vector2(13, 2), Vector2(1, 5)], _coat)
			_canvas.disc(Vector2(12, 2), 1.5, PINK)
			_canvas.disc(Vector2(-3, -6), 3.6, PINK)
	_canvas.box(2, -1, 2, 2, Canvas.INK)
	_canvas.transform = body


func _paint_weapon(hand: Vector2, along: Vector2) -> void:
	match _figure.weapon:
		"sabre":
			if _pose.blow:
				var trail: PackedVector2Array = [hand + along * 17]
				for turn in 5:
					trail.append(hand + along.rotated(-0.2 * turn) * (28 - turn))
				_canvas.polygon(trail, Color("fff3b8"))
			_canvas.limb(hand, hand + along * 27, 1.1, STEEL)
			var hilt := hand + along * 3
			_canvas.limb(hilt - along.orthogonal() * 3, hilt + along.orthogonal() * 3, 1, GOLD)
		"musket":
			_canvas.limb(hand, hand + along * 21, 1.1, STEEL)
			_canvas.limb(hand - along * 10, hand + along * 8, 1.8, WOOD)
			if _pose.blow:
				_canvas.limb(hand + along * 25, hand + along * 30, 3.5, GOLD)
		"bomb":
			_canvas.disc(hand + Vector2(2, -3), 4, FELT)
			_canvas.disc(hand + Vector2(4, -8), 1.3, GOLD)
