// What both stages of a lit surface share: where it is, the direct light on it, and the air before it.

VARYING vec3 reach;      // from the eye, in ranges
flat VARYING vec4 air;   // its colour, and `haze`

#if defined(SUN) || defined(NIGHT)
uniform mat4 to_light_map;     // from offsets
uniform float light_map_texel;  // metres
VARYING vec3 place;             // in the light map
flat VARYING vec4 map_use;      // the eye's place in it; `night`; its texels' size, or the beam's dimming
#endif
#ifdef NIGHT
uniform vec3 headlamps;         // their offset
uniform vec3 headlamps_aim;     // on the ground, and the slope
uniform float headlamps_reach;  // metres at which they are half as bright
VARYING vec3 in_beam;           // metres ahead of them, to their left and above them
#endif
#ifdef HIGH
VARYING vec3 facing;
#endif

// What `direct_light` is to be multiplied by, for a colour on which `sun` would fall.
vec3 catching(vec3 colour, vec3 sun) {
#ifdef NIGHT
    return colour;
#else
    return colour * sun;
#endif
}

#ifdef VERTEX

// Sets all of the above, and the position.
void stand_at(vec3 offset, vec3 normal) {
    reach = offset * per_range;
    air = vec4(mix(horizon, zenith, 0.2) + 0.15 * sun_glow, haze);
#if defined(SUN) || defined(NIGHT)
    place = (to_light_map * vec4(offset + normal * light_map_texel * 1.5, 1.0)).xyz;
    map_use = vec4(to_light_map[3].xy, night, to_light_map[0].x * light_map_texel);
#endif
#ifdef NIGHT
    vec3 away = offset - headlamps;
    float ahead = dot(away.xy, headlamps_aim.xy);
    in_beam = vec3(ahead, dot(away.xy, vec2(-headlamps_aim.y, headlamps_aim.x)), away.z - ahead * headlamps_aim.z);
    map_use.w = 1.0 / (headlamps_reach * headlamps_reach);
#endif
#ifdef HIGH
    facing = normal;
#endif
    gl_Position = projection * vec4(offset, 1.0);
}

#else

layout(location = 0) out vec4 pixel;
#ifdef HIGH
layout(location = 1) out vec4 finish;  // for effects.frag: how much it mirrors, and how much it glows
#endif

#ifdef SOFTWARE
// In software, filtering a texture costs several times as much as fetching one texel. So each pixel
// fetches one, from up to half a texel aside, in a pattern that the eye averages.
vec2 dither() { return fract(mat2(0.5, 0.25, 0.25, 0.5) * gl_FragCoord.xy - 0.25) - 0.5; }
#endif

// From 0 to 1 toward the edge of what a map is sure to hold. This goes by the eye's place and not by
// the map's, so nothing changes when the map moves.
float beyond_map(vec2 from_eye) { return clamp(10.0 * max(abs(from_eye.x), abs(from_eye.y)) - 3.0, 0.0, 1.0); }

// `direct_light` is what reaches a point from lamps, or the share of the sun's light that does.
#if defined(NIGHT)
uniform sampler2D light_map;  // the pools under street lamps: how bright, and how high their ground is

vec3 direct_light() {
    vec2 lamps = textureLod(light_map, place.xy, 0.0).rg;
    float above = place.z - lamps.y;
    float near_lamps = clamp(min(1.2 - above / 9.0, 2.0 + above / 4.0), 0.0, 1.0);
#ifdef HILLS
    const float far_off = 0.0;
#else
    const float far_off = 0.2;
#endif
    float pool = mix(lamps.x, far_off, beyond_map(place.xy - map_use.xy)) * near_lamps;
    float ahead = in_beam.x;
    float wide = length(in_beam.yz * vec2(1.0, 2.5));
    float beam = clamp((0.42 * ahead - wide + 0.6) / (0.3 * abs(ahead) + 0.5), 0.0, 1.0) / (1.0 + ahead * ahead * map_use.w);
    return map_use.z * (pool * vec3(1.0, 0.72, 0.38) + beam * vec3(1.1, 1.05, 0.9));
}
#elif defined(SUN)
uniform sampler2DShadow light_map;  // the city, projected onto a level plane along the sun's rays
const float lit_far_off = 0.7;

#ifdef HIGH
#include "cascades.glsl"
#else
float direct_light() {
    vec3 at = place;
#ifdef SOFTWARE
    at.xy += dither() * map_use.w;
#endif
    return mix(textureLod(light_map, at, 0.0), lit_far_off, beyond_map(place.xy - map_use.xy));
}
#endif
#else
float direct_light() { return 1.0; }
#endif

// Writes the pixel, with its alpha multiplied in: the backdrop is put in behind it afterwards.
void show(vec3 colour, float mirroring, float glow) {
    float share = min(length(reach), 1.0);
    float hazed = hazed_at(share, air.w);
    pixel = vec4(mix(colour, air.rgb, hazed), 1.0) * presence_at(share);
#ifdef HIGH
    finish = vec4(mirroring, glow, 0.0, 1.0) * (1.0 - hazed) * pixel.a;
#endif
}

#endif
