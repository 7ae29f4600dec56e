#include "surface.glsl"
layout(location = 0) in vec3 position;
layout(location = 2) in vec3 own_colour;
uniform int tick;

out vec2 in_grain;
flat out vec3 colour;
flat out vec3 low_sky;  // without the sun's glow
flat out vec3 glow;
flat out vec3 sunward;

void main() {
    stand_at(position - eye, vec3(0.0, 0.0, 1.0));
    in_grain = position.xy / vec2(170.0, 110.0) + vec2(0.0, float(tick % 30000) / 30000.0);
    colour = own_colour * (skylight + 0.7 * sunlight);
    low_sky = mix(zenith, horizon, 0.2);
    glow = sun_glow;
    sunward = to_sun;
}
