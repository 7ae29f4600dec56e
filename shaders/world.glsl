// Goes in front of every shader: the camera, the light and the air.
//
// Software OpenGL pays for every step at every pixel, even for reading a uniform. So but under HIGH,
// vertex shaders do all that they can, and hand the rest on as flat inputs.
// Colours stay in sRGB throughout, which spares a power for each pixel.
//
// The renderer may define SUN (it casts shadows) or NIGHT (lamps are lit), WET, HILLS, and HIGH or
// SOFTWARE (low quality without a graphics card).

uniform mat4 projection;  // of offsets from the eye
uniform vec3 eye;
uniform float per_range;  // 1 over the distance at which things have faded out
uniform float clock;  // seconds

uniform vec3 to_sun;
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 sun_glow;
uniform float night;  // how far lamps and windows are lit, from 0 to 1
uniform float haze;   // the share of a colour that the air has taken at the range

const float fading_from = 0.6;  // of the range, as in backdrop.cpp

vec3 skylight_on(vec3 normal) {
    vec3 bounced = mix(vec3(0.95, 0.83, 0.72), vec3(1.0), 0.5 + 0.5 * normal.z);
    float slant = 1.0 + 0.09 * dot(normal.xy, vec2(0.7, -0.7));  // keeps two shaded walls apart
    return skylight * bounced * slant;
}

vec3 tunnel_light_on(vec3 normal) { return vec3(0.9, 0.78, 0.6) * (0.8 + 0.2 * normal.z + 0.08 * normal.x); }

vec3 sunlight_on(vec3 normal) { return sunlight * sqrt(max(dot(normal, to_sun), 0.0)); }

// The shares of the skylight and of the sunlight. Slopes are shaded boldly, or hills would look flat.
vec2 light_on_land(vec3 normal, vec3 sunward) {
    float facing = dot(normal, sunward);
    return vec2(1.0 + 0.3 * dot(normal.xy, sunward.xy),
                sqrt(max(facing, 0.0)) * clamp(1.0 + 1.2 * (facing - sunward.z), 0.0, 1.3));
}

// Toward a unit direction.
vec3 sky_colour(vec3 way) {
    float low = 1.0 - max(way.z, 0.0);
    float lower = low * low * low;
    float sunward = max(dot(way, to_sun), 0.0);
    sunward *= sunward;
    return mix(zenith, horizon, lower * (0.55 + 0.45 * lower * lower * lower)) + sun_glow * sunward * sunward;
}

// How much of its colour the air has taken at a `share` of the range, where that is `at_range`.
float hazed_at(float share, float at_range) { return at_range * share * (2.0 - share); }

// How much of a thing is left at a `share` of the range. The backdrop shows through the rest.
float presence_at(float share) {
    float left = clamp((1.0 - share) * (1.0 / (1.0 - fading_from)), 0.0, 1.0);
    return left * left * (3.0 - 2.0 * left);
}

// The share of the sky that water mirrors, seen along a direction that rises by `rise`. `ripple` is
// from -0.5 to 0.5.
float mirrored_by_water(float rise, float ripple) {
    return clamp(0.3 * (1.0 + rise) * (1.0 + rise) + 0.9 * ripple, 0.0, 1.0);
}

float hash(vec2 point) { return fract(sin(dot(point, vec2(12.9898, 78.233))) * 43758.5453); }

// Three numbers from 0 to 1, which spread evenly as `count` goes up.
vec3 scattered(float count) { return fract(count * vec3(0.8191725, 0.6710436, 0.5497005)); }

mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }
