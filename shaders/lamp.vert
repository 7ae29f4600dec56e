// What gives its own light: a street lamp at night, or a traffic light's lens for part of its cycle.
layout(location = 0) in vec3 position;
layout(location = 2) in vec4 own_colour;
layout(location = 3) in vec4 timing;  // in ticks: cycle (0 for a street lamp), offset, on, off
uniform int tick;

out vec3 offset;
flat out vec3 colour;

void main() {
    offset = position - eye;
    float phase = float((tick + int(timing.y)) % max(int(timing.x), 1));
    bool is_on = phase >= timing.z && phase < timing.w;
    colour = own_colour.rgb * (timing.x == 0.0 ? mix(skylight, vec3(1.15), night) : is_on ? vec3(1.1) : 0.22 * skylight);
    gl_Position = projection * vec4(offset, 1.0);
}
