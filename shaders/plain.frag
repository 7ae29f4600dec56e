in vec3 offset;
in vec3 place;
flat in vec3 colour;
flat in vec3 sky;
flat in vec3 sun;
out vec4 pixel;

void main() {
    float distance = length(offset);
    pixel = through_air(colour * (sky + direct_light(sun, place, offset, distance)), offset, distance);
}
