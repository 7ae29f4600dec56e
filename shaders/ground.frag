// Level ground. The renderer defines PAVED for what shines in the rain.
#include "surface.glsl"
uniform sampler2DArray paint_layers;

flat in vec3 shaded;
flat in vec3 sunlit;
flat in vec2 wetness;
in vec2 in_grain;

void main() {
    vec3 colour = shaded + sunlit * direct_light();
    float mirroring = 0.0;
#ifdef HIGH
    colour *= 0.86 + 0.28 * texture(paint_layers, vec3(in_grain, 0.0)).r;
#endif
#if defined(WET) && defined(PAVED)
    float puddle = smoothstep(0.42, 0.62, texture(paint_layers, vec3(in_grain / 7.0, 0.0)).g);
    float glancing = 1.0 - abs(reach.z) / length(reach);
    glancing *= glancing;
    mirroring = wetness.x * (0.08 + glancing * glancing * (0.3 + 0.28 * puddle));
    vec3 mirrored = air.rgb;
#if defined(NIGHT) && !defined(HIGH)
    // A lamp shows where the mirrored ray passes over the middle of its pool.
    const float lamp_height = 6.0;  // metres
    vec2 passing = (place.xy - map_use.xy) * (1.0 + lamp_height / max(wetness.y, 1.0));
    float lamp = textureLod(light_map, map_use.xy + passing, 0.0).r * (1.0 - beyond_map(passing));
    mirrored += map_use.z * vec3(1.7, 1.25, 0.7) * lamp * lamp * lamp;
#endif
    colour = mix(colour * (1.0 - 0.3 * wetness.x), mirrored, mirroring);
#endif
    show(colour, mirroring, 0.0);
}
