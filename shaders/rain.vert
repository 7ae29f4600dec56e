// One thin triangle for each streak. They fall through a box that is repeated all over the world, of
// which the one round the eye is drawn.
uniform float strength;
uniform vec2 velocity;  // of the eye
uniform float pixel_angle;

flat out vec4 ink;

void main() {
    const vec3 box = vec3(22.0, 22.0, 12.0);  // metres
    const vec3 falling = vec3(1.1, 0.55, -9.0);  // metres a second
    const float exposure = 0.045;  // seconds
    float streak = float(gl_VertexID / 3);
    vec3 start = scattered(streak) + vec3(hash(vec2(streak, 1.0)), hash(vec2(streak, 2.0)), 0.0) * 0.1;
    vec3 offset = (fract(start + (falling * clock - eye) / box) - 0.5) * box;
    float away = length(offset);
    vec3 trail = (vec3(0.4 * velocity, 0.0) - falling) * exposure;
    vec3 aside = normalize(cross(trail, offset)) * away * pixel_angle * 0.8;
    float clear_of_car = smoothstep(1.8, 2.6, away);
    ink = vec4(horizon * 1.1 + 0.1 + 0.15 * night, 0.42 * strength * clear_of_car * (1.0 - smoothstep(7.0, 11.0, away)));
    offset += gl_VertexID % 3 == 0 ? trail : gl_VertexID % 3 == 1 ? aside : -aside;
    gl_Position = ink.a > 0.0 ? projection * vec4(offset, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
