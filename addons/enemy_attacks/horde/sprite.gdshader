// The stock shader of EnemyHorde2D. To change it, give the node a ShaderMaterial with a copy.
shader_type canvas_item;

// The horde sets these two. A row of the first is a clip, and holds the column and the row of the
// sheet that show at each moment of it.
uniform sampler2D frame_places : filter_nearest;
uniform vec2 grid = vec2(1.0);

uniform vec3 warning_color : source_color = vec3(1.0, 0.25, 0.1);

varying flat float cue;

void vertex() {
	int moments = textureSize(frame_places, 0).x;
	int moment = min(int(INSTANCE_CUSTOM.y * float(moments)), moments - 1);
	vec2 place = texelFetch(frame_places, ivec2(moment, int(INSTANCE_CUSTOM.x + 0.5)), 0).rg;
	UV = (round(place * 255.0) + vec2(UV.x, 1.0 - UV.y)) / grid;
	COLOR = vec4(1.0);
	cue = INSTANCE_CUSTOM.z;
}

void fragment() {
	float warning = cue > 0.0 ? 0.3 + 0.5 * cue : 0.0;
	COLOR.rgb = mix(mix(COLOR.rgb, warning_color, warning), vec3(1.0), max(-cue, 0.0));
}
