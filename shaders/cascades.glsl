// Soft shadows from three maps of growing size. Each gives way to the next toward its edge.
uniform sampler2DShadow near_map;
uniform sampler2DShadow middle_map;
uniform mat4 to_near_map;
uniform mat4 to_middle_map;
uniform float near_map_texel;  // metres, as is the next
uniform float middle_map_texel;

// The share of a disc round `at`, of so many texels' radius, that the sun reaches.
float lit_around(sampler2DShadow map, vec3 at, float radius) {
    const int taps = 12;
    const float golden_angle = 2.39996;
    vec2 texel = 1.0 / vec2(textureSize(map, 0));
    float lit = 0.0;
    for (int i = 0; i < taps; ++i) {
        vec2 aside = turn(golden_angle * float(i))[0] * sqrt((float(i) + 0.5) / float(taps));
        lit += textureLod(map, at + vec3(aside * radius * texel, 0.0), 0.0);
    }
    return lit / float(taps);
}

// The point is lifted clear of its own surface by more than the disc is wide.
float lit_in(sampler2DShadow map, mat4 to_map, float texel, float radius, float lit_beyond) {
    vec3 at = (to_map * vec4(reach / per_range + normalize(facing) * texel * (radius + 1.5), 1.0)).xyz;
    float beyond = beyond_map(at.xy - to_map[3].xy);
    return beyond < 1.0 ? mix(lit_around(map, at, radius), lit_beyond, beyond) : lit_beyond;
}

float direct_light() {
    float lit = lit_in(light_map, to_light_map, light_map_texel, 1.2, lit_far_off);
    lit = lit_in(middle_map, to_middle_map, middle_map_texel, 1.8, lit);
    return lit_in(near_map, to_near_map, near_map_texel, 4.0, lit);
}
