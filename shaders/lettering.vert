// Words, laid over their sign.
uniform vec3 middle;
uniform vec4 facing_and_size;
uniform vec4 own_ink;
uniform float is_lit;

out vec2 uv;
flat out vec4 ink;

void main() {
    uv = vec2(gl_VertexID & 1, 1 - (gl_VertexID >> 1));
    vec2 facing = facing_and_size.xy;
    vec2 on_sign = (uv - 0.5) * facing_and_size.zw;
    float share = min(distance(middle, eye) * per_range, 1.0);
    vec3 light = skylight_on(vec3(facing, 0.0)) + 0.5 * sunlight_on(vec3(facing, 0.0));
    ink = own_ink * vec4(max(light, night * mix(0.45, 1.1, is_lit)), (1.0 - hazed_at(share, haze)) * presence_at(share));
    gl_Position = projection * vec4(middle - eye + vec3(vec2(-facing.y, facing.x) * on_sign.x, -on_sign.y), 1.0);
}
