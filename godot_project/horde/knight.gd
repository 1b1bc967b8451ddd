extends CharacterBody3D
## The horde's target, who cannot fall. He strolls and sweeps his sword until a key is pressed.

signal struck(body: Node3D, knockback: Vector3)

const DAMAGE := 60
const KNOCKBACK := 12.0
const SPEED := 5.5
const STROLL := 0.7
const GRAVITY := 20.0
const SWEEP_SECONDS := 0.2
const SECONDS_BETWEEN_SWEEPS := 2.5

var hits_taken := 0

var _is_steered := false
var _since_sweep := 0.0

@onready var _sword: ArcHitArea = $Sword
@onready var _animation: AnimationPlayer = $Model/AnimationPlayer


func _ready() -> void:
	_sword.hit.connect(_on_sword_hit)


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("move_left", "move_right", "move_up", "move_down")
	_is_steered = _is_steered or stick != Vector2.ZERO or Input.is_action_pressed("strike")
	var pace := Vector3(stick.x, 0, stick.y) * SPEED
	if not _is_steered:
		pace = basis.z.rotated(Vector3.UP, 0.15 * delta) * STROLL
	if pace:
		rotation.y = atan2(pace.x, pace.z)
	velocity = Vector3(pace.x, velocity.y - GRAVITY * delta, pace.z)
	move_and_slide()
	_sweep(delta)
	if _animation.current_animation != "strike":
		_animation.play("run" if pace else "idle", 0.1)


func take_damage(_amount: int) -> void:
	hits_taken += 1


func _sweep(delta: float) -> void:
	_since_sweep += delta
	var is_due := not _is_steered and _since_sweep > SECONDS_BETWEEN_SWEEPS
	if is_due or (Input.is_action_pressed("strike") and _since_sweep > 2 * SWEEP_SECONDS):
		_since_sweep = 0
		_animation.play("strike")
		_sword.open()
	elif _since_sweep > SWEEP_SECONDS:
		_sword.close()


func _on_sword_hit(body: Node3D) -> void:
	struck.emit(body, global_position.direction_to(body.global_position) * KNOCKBACK)
