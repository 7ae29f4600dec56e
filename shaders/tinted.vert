// A building or a hill in the X-ray view: one tint, darker toward the street and the edge of the range.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
uniform vec3 tint;
uniform vec3 backdrop;
uniform float floor_height;

out vec3 colour;

void main() {
    vec3 offset = position - eye;
    float wall = 0.62 + 0.16 * dot(normal.xy, vec2(-0.8, -0.6));
    float up = position.z - floor_height;
    float height = 0.72 + 0.28 * max(up, 0.0) / (abs(up) + 12.0) + up / 900.0;
    float slope = 1.0 + 0.9 * normal.z * dot(normal.xy, vec2(-0.8, -0.6));
    vec3 lit = tint * mix(wall, 1.0, max(normal.z, 0.0)) * height * slope;
    colour = mix(lit, backdrop, smoothstep(0.6, 1.0, length(offset) * per_range));
    gl_Position = projection * vec4(offset, 1.0);
}
