layout(location = 0) in vec3 position;
layout(location = 1) in vec3 along;
layout(location = 2) in float aside;
layout(location = 3) in vec4 own_ink;
uniform float pixel_angle;
uniform float boldness;
uniform float strength;

out vec4 ink;
noperspective out float across;
flat out float half_width;

void main() {
    float pixels = aside * boldness + 0.5 * sign(aside);  // it fades out over the last one
    vec3 offset = position - eye;
    float distance = length(offset);
    vec3 sideways = cross(along, offset);
    offset += sideways / max(length(sideways), 1e-6) * pixels * distance * pixel_angle;
    ink = own_ink;
    ink.a *= strength * (1.0 - smoothstep(0.6, 1.0, distance * per_range));
    across = pixels;
    half_width = aside == 0.0 ? 1.0 : abs(pixels);
    gl_Position = projection * vec4(offset, 1.0);
}
