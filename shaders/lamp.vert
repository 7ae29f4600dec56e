// What gives its own light: a street lamp at night, or a traffic light's lens for part of its cycle.
#include "surface.glsl"
layout(location = 0) in vec3 position;
layout(location = 2) in vec4 own_colour;
layout(location = 3) in vec4 timing;  // in ticks: cycle (0 for a street lamp), offset, on, off
uniform int tick;

flat out vec4 colour;  // and how much it glows

void main() {
    stand_at(position - eye, vec3(0.0, 0.0, 1.0));
    float phase = float((tick + int(timing.y)) % max(int(timing.x), 1));
    bool is_on = phase >= timing.z && phase < timing.w;
    if (timing.x == 0.0)
        colour = vec4(own_colour.rgb * mix(skylight, vec3(1.15), night), 1.0);
    else
        colour = is_on ? vec4(1.1 * own_colour.rgb, 1.0) : vec4(0.22 * skylight * own_colour.rgb, 0.0);
}
