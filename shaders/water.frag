uniform sampler2DArray grain;

in vec3 offset;
in vec3 colour;
out vec4 pixel;

void main() {
    float ripple = texture(grain, vec3((offset.xy + eye.xy) / vec2(170.0, 110.0), 0.0)).g - 0.5;
    float glancing = 1.0 + offset.z / length(offset);
    float mirrored = clamp(0.3 * glancing * glancing + 0.9 * ripple, 0.0, 1.0);
    pixel = through_air(mix(colour, sky_colour(0.3), mirrored), offset);
}
