// Draws the city into a shadow map.
layout(location = 0) in vec3 position;
uniform mat4 to_light_map;

void main() { gl_Position = vec4((to_light_map * vec4(position - eye, 1.0)).xyz * 2.0 - 1.0, 1.0); }
