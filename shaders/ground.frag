uniform sampler2DArray grain;

in vec3 offset;
in vec3 colour;
out vec4 pixel;

void main() {
    float speckle = texture(grain, vec3((offset.xy + eye.xy) / 9.0, 0.0)).r;
    pixel = through_air(colour * (0.86 + 0.28 * speckle), offset);
}
