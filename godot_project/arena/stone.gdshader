// Flagstones on what faces up and brickwork on the rest, laid in world space so that blocks join.
shader_type spatial;

uniform vec3 top_color : source_color;
uniform vec3 side_color : source_color;

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = abs(mat3(MODEL_MATRIX) * NORMAL);
}

void fragment() {
	bool is_top = facing.y > 0.5;
	vec2 size = is_top ? vec2(2.0) : vec2(1.0, 0.5);
	vec2 at = (is_top ? place.xz : vec2(facing.x > 0.5 ? place.z : place.x, place.y)) / size;
	at.x += 0.5 * floor(at.y);
	float shade = fract(sin(dot(floor(at), vec2(12.9, 78.2))) * 437.5);
	vec2 to_edge = (0.5 - abs(fract(at) - 0.5)) * size;
	float joint = smoothstep(0.01, 0.045, min(to_edge.x, to_edge.y));
	ALBEDO = (is_top ? top_color : side_color) * mix(0.93, 1.04, shade) * mix(0.84, 1.0, joint);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}
