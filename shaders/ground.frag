uniform sampler2DArray paint_layers;

in vec3 offset;
in vec3 place;
flat in vec3 colour;
flat in vec3 sky;
flat in vec3 sun;
out vec4 pixel;

void main() {
    float distance = length(offset);
    vec3 light = sky + direct_light(sun, place, offset, distance);
#ifdef HIGH
    light *= 0.86 + 0.28 * texture(paint_layers, vec3((offset.xy + eye.xy) / 9.0, 0.0)).r;
#endif
    pixel = through_air(colour * light, offset, distance);
}
