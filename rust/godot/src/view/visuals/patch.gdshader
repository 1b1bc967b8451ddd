// The ground under a hazard: a disc, a ring or a strip, cut from a square of side 2.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never;

const float BORDER = 0.09;

// In metres.
varying vec2 point;
varying flat vec2 half_size;
varying flat vec2 seed;
// x: the hole's share of the radius, or -1 for a strip. y: 1 once it hurts.
// z: the share of its warning that is over. w: a phase, from 0 to 1.
varying flat vec4 style;

void vertex() {
	half_size = vec2(length(MODEL_MATRIX[0].xyz), length(MODEL_MATRIX[2].xyz));
	point = VERTEX.xz * half_size;
	seed = MODEL_MATRIX[3].xz;
	style = INSTANCE_CUSTOM;
}

void fragment() {
	bool is_strip = style.x < -0.5;
	float radius = length(point);
	// Metres from the nearest edge, share of the way out from the middle, and metres along the edge.
	float depth = half_size.x - radius;
	float outward = radius / half_size.x;
	float along = atan(point.y, point.x) / TAU * max(round(half_size.x * 10.0), 6.0);
	if (is_strip) {
		depth = min(half_size.x - abs(point.x), half_size.y - abs(point.y));
		outward = abs(point.x) / half_size.x;
		along = (point.y + half_size.y) * 1.6;
	} else if (style.x > 0.0) {
		depth = min(depth, radius - style.x * half_size.x);
	}
	float pixel = max(fwidth(depth), 0.001);
	float border = 1.0 - smoothstep(BORDER - pixel, BORDER + pixel, depth);
	vec3 color = COLOR.rgb;
	float alpha;
	if (style.y > 0.5) {
		vec2 at = point * 3.0 + seed;
		float turn = style.w * TAU;
		float ripple = sin(at.x + 1.5 * sin(at.y * 0.9 + turn)) * sin(at.y + 1.5 * sin(at.x * 1.1 - turn));
		color = mix(color * (0.9 + 0.1 * ripple), vec3(1.0), max(0.3 * border, 0.3 * smoothstep(0.4, 1.0, ripple)));
		alpha = mix(0.8 * COLOR.a, 1.0, border);
	} else {
		// A dashed border, and a fill that reaches it as the warning ends.
		float faintness = clamp(2.5 / half_size.x, 0.35, 1.0);
		float fill = mix(0.15, 0.4, step(outward, style.z)) * faintness;
		alpha = mix(fill, 0.95, border * step(fract(along), 0.6));
	}
	ALBEDO = OUTPUT_IS_SRGB ? color : pow(color, vec3(2.2));
	ALPHA = alpha * smoothstep(0.0, pixel, depth);
}
