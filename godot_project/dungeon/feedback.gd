extends Node2D
## Shows what its parent's brain tells: a bar of health, and a flash for a hit or a cue.

const Effects := preload("res://effects/effects.gd")
const BAR := Rect2(-10, 7, 20, 2)
const CUE_COLORS: Dictionary[String, Color] = {
	"unblockable": Effects.GOLD, "unstoppable": Effects.RED, "conjure": Effects.GREEN
}
const PHASE_TINTS: Dictionary[String, Color] = {
	"furnace": Color(1.25, 1.0, 0.8), "meltdown": Color(1.5, 0.85, 0.65)
}

var _fade: Tween

@onready var _brain: EnemyBrainTopDown = $"../Brain"
@onready var _sprite: AnimatedSprite2D = $"../Sprite"


func _ready() -> void:
	_brain.health_changed.connect(queue_redraw.unbind(2))
	_brain.damaged.connect(_flash.bind(Color.WHITE, 0.15).unbind(1))
	_brain.guarded.connect(_flash.bind(Effects.BLUE, 0.2).unbind(1))
	_brain.cue_reached.connect(_on_cue.unbind(1))
	_brain.boss_phase_changed.connect(_on_phase_changed)


func _draw() -> void:
	var share := _brain.get_health() / float(_brain.get_max_health())
	if share > 0 and share < 1:
		draw_rect(BAR.grow(1), Color("16141f"))
		var color := Effects.GREEN if _brain.faction == &"player" else Effects.RED
		draw_rect(Rect2(BAR.position, BAR.size * Vector2(share, 1)), color)


func _on_cue(cue: String) -> void:
	if cue in CUE_COLORS:
		_flash(CUE_COLORS[cue], 0.6)


func _on_phase_changed(_from: String, to: String) -> void:
	_sprite.self_modulate = PHASE_TINTS.get(to, Color.WHITE)


func _flash(color: Color, seconds: float) -> void:
	if _fade:
		_fade.kill()
	_fade = create_tween()
	_fade.tween_property(_sprite, "modulate", Color.WHITE, seconds).from(Color(color * 2.2, 1))
