// Goes in front of every shader: the camera, the light and the air.
// Colours stay in sRGB throughout, which spares software renderers a power for each pixel.
// The renderer may define NIGHT (lamps in place of the sun), HIGH (softer shadows) and HILLS.

uniform mat4 projection;  // of offsets from the eye
uniform vec3 eye;
uniform float per_range;  // 1 over the distance at which haze is total
uniform float per_horizon;  // the same, for hills

uniform vec3 to_sun;
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 sun_glow;
uniform float night;  // how far lamps and windows are lit, from 0 to 1

uniform mat4 to_light_map;   // from offsets
uniform vec2 light_map_fade;  // from 0 to 1 at distance * x + y
uniform float light_map_texel;  // metres
uniform vec3 headlamps;  // their offset
uniform vec3 headlamps_aim;  // on the ground, and the slope
uniform float headlamps_reach;  // metres at which they are half as bright

#ifdef NIGHT
uniform sampler2D light_map;  // the pools under street lamps: how bright, and how high their ground is
#else
uniform sampler2DShadow light_map;  // the city, projected onto the ground along the sun's rays
#endif

vec3 skylight_on(vec3 normal) {
    vec3 bounced = mix(vec3(0.95, 0.83, 0.72), vec3(1.0), 0.5 + 0.5 * normal.z);
    float slant = 1.0 + 0.09 * dot(normal.xy, vec2(0.7, -0.7));  // keeps two shaded walls apart
    return skylight * bounced * slant;
}

vec3 tunnel_light_on(vec3 normal) { return vec3(0.9, 0.78, 0.6) * (0.8 + 0.2 * normal.z + 0.08 * normal.x); }

vec3 sunlight_on(vec3 normal) { return sunlight * sqrt(max(dot(normal, to_sun), 0.0)); }

// The shares of the skylight and of the sunlight. Slopes are shaded boldly, or hills would look flat.
vec2 light_on_land(vec3 normal) {
    float sunward = dot(normal, to_sun);
    return vec2(1.0 + 0.3 * dot(normal.xy, to_sun.xy),
                sqrt(max(sunward, 0.0)) * clamp(1.0 + 1.2 * (sunward - to_sun.z), 0.0, 1.3));
}

vec3 in_light_map(vec3 offset, vec3 normal) {
    return (to_light_map * vec4(offset + normal * light_map_texel * 1.5, 1.0)).xyz;
}

// What reaches a point straight from the sun, or at night from lamps.
vec3 direct_light(vec3 sun, vec3 place, vec3 offset, float distance) {
    float beyond = clamp(distance * light_map_fade.x + light_map_fade.y, 0.0, 1.0);
#ifdef NIGHT
    vec2 lamps = textureLod(light_map, place.xy, 0.0).rg;
    float above = place.z - lamps.y;
    float near_lamps = clamp(min(1.2 - above / 9.0, 2.0 + above / 4.0), 0.0, 1.0);
#ifdef HILLS
    float pool = lamps.x * (1.0 - beyond) * near_lamps;
#else
    float pool = mix(lamps.x, 0.2, beyond) * near_lamps;
#endif
    vec3 away = offset - headlamps;
    float ahead = dot(away.xy, headlamps_aim.xy);
    float wide = length(vec2(dot(away.xy, vec2(-headlamps_aim.y, headlamps_aim.x)), (away.z - ahead * headlamps_aim.z) * 2.5));
    float beam = clamp((0.42 * ahead - wide + 0.6) / (0.3 * abs(ahead) + 0.5), 0.0, 1.0) / (1.0 + ahead * ahead / (headlamps_reach * headlamps_reach));
    return night * (pool * vec3(1.0, 0.72, 0.38) + beam * vec3(1.1, 1.05, 0.9));
#else
    float lit = textureLod(light_map, place, 0.0);
#ifdef HIGH
    lit += textureLodOffset(light_map, place, 0.0, ivec2(1, 0)) + textureLodOffset(light_map, place, 0.0, ivec2(-1, 0)) +
           textureLodOffset(light_map, place, 0.0, ivec2(0, 1)) + textureLodOffset(light_map, place, 0.0, ivec2(0, -1));
    lit /= 5.0;
#endif
    return sun * mix(lit, 0.7, beyond);
#endif
}

// Toward a unit direction.
vec3 sky_colour(vec3 way) {
    float low = 1.0 - max(way.z, 0.0);
    float lower = low * low * low;
    float sunward = max(dot(way, to_sun), 0.0);
    sunward *= sunward;
    return mix(zenith, horizon, lower * (0.55 + 0.45 * lower * lower * lower)) + sun_glow * sunward * sunward;
}

// Far things turn blue, and from the horizon on they cannot be told from the sky.
vec3 aerial(vec3 colour, vec3 sky, float distance) {
    float share = min(distance * per_horizon, 1.0);
    vec3 clear = 1.0 - share * vec3(0.62, 0.74, 0.92);
    return mix(sky, colour, (1.0 - share * share) * clear * clear);
}

// The earth's surface falls away from the eye.
vec3 curved(vec3 offset) { return vec3(offset.xy, offset.z - dot(offset.xy, offset.xy) / 12742000.0); }

#ifdef HILLS
// 1 from the range on, where only the far land shows.
float haze_at(float distance) { return smoothstep(0.6, 1.0, distance * per_range); }

// With its alpha multiplied in. The far land and the sky are put in behind it afterwards.
// So near, the air is thin enough to have one colour in all directions.
vec4 through_air(vec3 colour, vec3 offset, float distance) {
    return vec4(aerial(colour, mix(horizon, zenith, 0.25), distance), 1.0) * (1.0 - haze_at(distance));
}
#else
// 1 from the range on, so that nothing farther can be told from the sky.
float haze_at(float distance) {
    float share = min(distance * per_range, 1.0);
    float cubed = share * share * share;
    return 0.3 * share + 0.7 * cubed * share * (2.5 - 1.5 * share);
}

vec4 through_air(vec3 colour, vec3 offset, float distance) {
    return vec4(mix(colour, sky_colour(offset / distance), haze_at(distance)), 1.0);
}
#endif

// Seen along a unit direction. `ripple` is from -0.5 to 0.5.
vec3 water_colour(vec3 own, vec3 way, float ripple) {
    float glancing = 1.0 + way.z;
    float mirrored = clamp(0.3 * glancing * glancing + 0.9 * ripple, 0.0, 1.0);
    return mix(own * (skylight + 0.7 * sunlight), sky_colour(vec3(0.95 * way.xy, 0.3)), mirrored);
}

float hash(vec2 point) { return fract(sin(dot(point, vec2(12.9898, 78.233))) * 43758.5453); }
