extends "../rigs/generate.gd"
## Writes the rigs and the sounds of examples/stock_rig.

const FOLDER := "res://examples/stock_rig/"
const RATE := 22050

var _noise := RandomNumberGenerator.new()


func _generate() -> void:
	var table: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(FOLDER + "table.json"))
	for id: String in table.enemies:
		var rig: Rig = load("res://tools/examples/%s.gd" % id).new()
		rig.scene.name = id
		_save(rig.build(table.enemies[id].attacks), FOLDER + id + ".glb")
	_noise.seed = 1
	_record("swish", 0.25, func(at: float) -> float: return _hiss() * sin(PI * at) ** 2 / 2)
	_record("twang", 0.3, func(at: float) -> float: return _tone(66, at) + _tone(133, at) / 2)
	_record("thud", 0.15, func(at: float) -> float: return _tone(13, at) + _hiss() * (1 - at) ** 8)


## `wave` gives the level at a fraction of the sound.
func _record(sound_name: String, seconds: float, wave: Callable) -> void:
	var count := int(seconds * RATE)
	var samples := PackedByteArray()
	samples.resize(2 * count)
	for index in count:
		samples.encode_s16(2 * index, roundi(wave.call(float(index) / count) * 16000))
	var sound := AudioStreamWAV.new()
	sound.format = AudioStreamWAV.FORMAT_16_BITS
	sound.mix_rate = RATE
	sound.data = samples
	if sound.save_to_wav(FOLDER + sound_name + ".wav") != OK:
		push_error("Cannot write the sound %s" % sound_name)


func _hiss() -> float:
	return _noise.randf_range(-1, 1)


func _tone(cycles: float, at: float) -> float:
	return sin(TAU * cycles * at) * (1 - at) ** 3
