// The ground among hills, which is shaded smoothly.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 own_colour;

out vec3 offset;
out vec3 place;
out vec3 colour;
out vec2 light;  // shares of the sky's and of the sun's

void main() {
    offset = position - eye;
    place = in_light_map(offset, 2.0 * normal);
    colour = own_colour;
    light = light_on_land(normal);
    gl_Position = projection * vec4(offset, 1.0);
}
