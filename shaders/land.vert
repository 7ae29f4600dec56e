// The ground among hills, which is shaded smoothly.
#include "surface.glsl"
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 colour;

out vec3 shaded;
out vec3 sunlit;
out vec2 in_grain;

void main() {
    stand_at(position - eye, 2.0 * normal);
    vec2 light = light_on_land(normal, to_sun);
    shaded = colour * skylight * light.x;
    sunlit = catching(colour, sunlight * light.y);
    in_grain = position.xy / 47.0;
}
