#version 330 core
// Goes in front of every shader: the camera, the light and the air.
// Colours stay in sRGB throughout, which spares software renderers a power for each pixel.

uniform mat4 projection;  // of offsets from the eye
uniform vec3 eye;
uniform float per_range;  // 1 over the distance at which haze is total

const vec3 to_sun = vec3(-0.56, -0.48, 0.675);
const vec3 sunlight = vec3(0.47, 0.40, 0.27);

vec3 light_on(vec3 normal) {
    vec3 skylight = mix(vec3(0.58, 0.53, 0.50), vec3(0.72, 0.76, 0.86), 0.5 + 0.5 * normal.z);
    float glow = 0.06 * dot(normal.xy, vec2(0.7, -0.7));  // keeps two shaded walls apart
    return skylight + glow + sunlight * max(dot(normal, to_sun), 0.0);
}

// `rise` is the height of a unit direction.
vec3 sky_colour(float rise) {
    float low = 1.0 - max(rise, 0.0);
    float lower = low * low * low;
    vec3 blue = mix(vec3(0.25, 0.50, 0.85), vec3(0.66, 0.82, 0.94), lower);
    return mix(blue, vec3(0.93, 0.91, 0.86), lower * lower * lower * lower);
}

// 1 from the range on, so that nothing farther can be told from the sky.
float haze_at(float distance) {
    float share = min(distance * per_range, 1.0);
    float cubed = share * share * share;
    return 0.3 * share + 0.7 * cubed * share * (2.5 - 1.5 * share);
}

vec4 through_air(vec3 colour, vec3 offset) {
    float distance = length(offset);
    return vec4(mix(colour, sky_colour(offset.z / distance), haze_at(distance)), 1.0);
}

float hash(vec2 point) { return fract(sin(dot(point, vec2(12.9898, 78.233))) * 43758.5453); }
