uniform sampler2DArray paint_layers;

in vec3 offset;
in vec3 place;
in vec3 colour;
in vec2 light;
out vec4 pixel;

void main() {
    float distance = length(offset);
    vec3 lit = colour * (skylight * light.x + direct_light(sunlight * light.y, place, offset, distance));
    lit *= 0.8 + 0.4 * texture(paint_layers, vec3((offset.xy + eye.xy) / 47.0, 0.0)).r;
    pixel = through_air(lit, offset, distance);
}
