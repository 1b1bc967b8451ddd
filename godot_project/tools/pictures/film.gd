extends "studio.gd"
## Writes the frames of a short fight, as 000.png and so on: `-- FOLDER [SEED]`.

const WAVE := ["gorilla", "quad", "rohjade", "lion"]
const SEED := 14
const SKIPPED_SECONDS := 1.5
const FRAMES := 135
const TICKS_IN_A_FRAME := 4
const SIZE := Vector2i(768, 432)


func shoot(folder: String, only: PackedStringArray) -> void:
	open_demo(only[0].to_int() if only else SEED, [WAVE])
	demo.hud.get_node("Card").hide()
	demo.hud.get_node("Keys").hide()
	# A still camera keeps the file small, since only what moves is stored.
	camera.offset *= 0.88
	camera.frame(Vector3(-3.5, 0, -0.8))
	await wait(SKIPPED_SECONDS)
	for index in FRAMES:
		var path := folder.path_join("%03d.png" % index)
		var frame := await capture()
		frame.resize(SIZE.x, SIZE.y, Image.INTERPOLATE_LANCZOS)
		report(frame.save_png(path), path)
		for _tick in TICKS_IN_A_FRAME:
			await process_frame
