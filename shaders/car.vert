layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 own_colour;
layout(location = 3) in vec3 finish;  // tint, shine, glow
layout(location = 4) in vec3 car_position;
layout(location = 5) in vec2 forward;
layout(location = 6) in vec3 paint;

out vec3 offset;
out vec3 colour;

vec3 turned(vec3 v) { return vec3(forward * v.x + vec2(-forward.y, forward.x) * v.y, v.z); }

void main() {
    offset = car_position - eye + turned(position);
    vec3 facing = turned(normal);
    vec3 base = own_colour * mix(vec3(1.0), paint, finish.x);
    vec3 lit = base * mix(light_on(facing), vec3(1.1), finish.z);

    vec3 sight = normalize(offset);
    vec3 bounced = reflect(sight, facing);
    vec3 mirrored = mix(vec3(0.3, 0.29, 0.3), sky_colour(bounced.z), smoothstep(-0.2, 0.1, bounced.z));
    float glancing = 1.0 - abs(dot(sight, facing));
    float glint = pow(max(dot(bounced, to_sun), 0.0), 10.0);
    colour = mix(lit, mirrored, finish.y * (0.2 + 0.5 * glancing * glancing)) + finish.y * glint * sunlight;
    gl_Position = projection * vec4(offset, 1.0);
}
