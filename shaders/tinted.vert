// A building in the X-ray view: one tint, darker toward the street and the edge of the range.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
uniform vec3 tint;
uniform vec3 backdrop;

out vec3 colour;

void main() {
    vec3 offset = position - eye;
    float wall = 0.62 + 0.16 * dot(normal.xy, vec2(-0.8, -0.6));
    float height = 0.72 + 0.28 * position.z / (position.z + 12.0) + position.z / 900.0;
    vec3 lit = tint * mix(wall, 1.0, max(normal.z, 0.0)) * height;
    colour = mix(lit, backdrop, smoothstep(0.6, 1.0, length(offset) * per_range));
    gl_Position = projection * vec4(offset, 1.0);
}
