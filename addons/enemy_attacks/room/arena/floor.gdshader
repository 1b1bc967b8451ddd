// A line every metre, and a brighter one every five.
shader_type spatial;
render_mode specular_disabled;

uniform vec3 ground : source_color = vec3(0.115, 0.135, 0.185);
uniform vec3 line : source_color = vec3(0.21, 0.245, 0.33);

varying vec2 metres;

float grid(vec2 cells) {
	vec2 pixels = abs(fract(cells - 0.5) - 0.5) / fwidth(cells);
	return 1.0 - min(min(pixels.x, pixels.y), 1.0);
}

void vertex() {
	metres = VERTEX.xz;
}

void fragment() {
	ALBEDO = mix(ground, line, max(0.4 * grid(metres), grid(metres / 5.0)));
}
