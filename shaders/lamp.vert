// What gives its own light: a street lamp at night, or a traffic light's lens for part of its cycle.
#include "surface.glsl"
layout(location = 0) in vec3 position;
layout(location = 2) in vec4 own_colour;
layout(location = 3) in vec4 timing;  // as in LampTiming
uniform int tick;
uniform ivec2 light_shifts[16];  // a junction, and ticks: as in LightShift
uniform int light_shift_count;
const int amber = 180;  // ticks, as in Signal

flat out vec4 colour;  // and how much it glows

void main() {
    stand_at(position - eye, vec3(0.0, 0.0, 1.0));
    int time = tick + int(timing.y);
    for (int i = 0; i < light_shift_count; ++i)
        if (light_shifts[i].x == int(timing.w) / 3) time += light_shifts[i].y;
    int since_green = time % max(int(timing.x), 1) - int(timing.z);
    bool is_on = int(timing.w) % 3 == int(since_green >= 0) + int(since_green >= amber);
    if (timing.x == 0.0)
        colour = vec4(own_colour.rgb * mix(skylight, vec3(1.15), night), 1.0);
    else
        colour = is_on ? vec4(1.1 * own_colour.rgb, 1.0) : vec4(0.22 * skylight * own_colour.rgb, 0.0);
}
