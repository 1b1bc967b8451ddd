// The stock shader of EnemyHorde: it makes any upright mesh breathe, walk, strike, flinch and fall.
// To change it, give the mesh a ShaderMaterial with a copy, and set the uniforms yourself.
shader_type spatial;

const int IDLE = 0;
const int WALK = 1;
const int ATTACK = 2;
const int HURT = 3;
// The share of the height below which a vertex belongs to a leg.
const float HIPS = 0.45;

// The lowest Y of the mesh, and how far it reaches above that.
uniform float feet = 0.0;
uniform float height = 1.8;
uniform float size = 1.0;
// 1 if the mesh faces along +Z, and -1 along -Z.
uniform float front = 1.0;
uniform vec3 albedo : source_color = vec3(0.8);
uniform sampler2D albedo_texture : source_color, hint_default_white;
uniform bool has_vertex_colors = false;
uniform vec3 warning_color : source_color = vec3(1.0, 0.25, 0.1);

varying flat float cue;

void vertex() {
	int clip = int(INSTANCE_CUSTOM.x + 0.5);
	float time = INSTANCE_CUSTOM.y;
	cue = INSTANCE_CUSTOM.z;
	vec3 point = vec3(VERTEX.x * front, VERTEX.y - feet, VERTEX.z * front);
	float up = point.y / height;
	// Radians forward, about the feet.
	float lean = 0.0;
	float rise = 0.0;
	if (clip == IDLE) {
		point.y *= 1.0 + 0.015 * sin(time * TAU);
	} else if (clip == WALK) {
		float stride = sin(time * TAU);
		float side = clamp(point.x * 20.0 / height, -1.0, 1.0);
		point.z += side * stride * max(HIPS - up, 0.0) * 0.6 * height;
		point.x += stride * up * 0.03 * height;
		rise = 0.03 * abs(stride);
		lean = 0.1;
	} else if (clip == ATTACK) {
		lean = 0.9 * smoothstep(0.3, 0.45, time) - 0.3 * smoothstep(0.0, 0.3, time) - 0.6 * smoothstep(0.6, 1.0, time);
	} else if (clip == HURT) {
		lean = -0.4 * sin(time * PI);
	} else {
		lean = -1.5 * smoothstep(0.0, 0.5, time);
		rise = -0.4 * smoothstep(0.6, 1.0, time);
	}
	mat2 turn = mat2(vec2(cos(lean), sin(lean)), vec2(-sin(lean), cos(lean)));
	point.yz = turn * point.yz;
	VERTEX = (point + vec3(0.0, rise * height, 0.0)) * size;
	NORMAL.xz *= front;
	NORMAL.yz = turn * NORMAL.yz;
}

void fragment() {
	ALBEDO = albedo * texture(albedo_texture, UV).rgb * (has_vertex_colors ? COLOR.rgb : vec3(1.0));
	EMISSION = cue > 0.0 ? warning_color * (0.2 + 0.8 * cue) : vec3(-cue);
}
