#include "surface.glsl"
uniform sampler2DArray paint_layers;

in vec2 in_grain;
flat in vec3 colour;
flat in vec3 low_sky;
flat in vec3 glow;
flat in vec3 sunward;

void main() {
    vec3 way = normalize(reach);
    float mirrored = mirrored_by_water(way.z, texture(paint_layers, vec3(in_grain, 0.0)).g - 0.5);
    float toward_sun = max(dot(vec3(0.95 * way.xy, 0.3), sunward), 0.0);
    toward_sun *= toward_sun;
    show(mix(colour, low_sky + glow * toward_sun * toward_sun, mirrored), 0.25 + 0.6 * mirrored, 0.0);
}
