uniform sampler2DArray paint_layers;
uniform int tick;

in vec3 offset;
flat in vec3 colour;
out vec4 pixel;

void main() {
    float distance = length(offset);
    vec2 drift = vec2(0.0, float(tick % 30000) / 30000.0);
    float ripple = texture(paint_layers, vec3((offset.xy + eye.xy) / vec2(170.0, 110.0) + drift, 0.0)).g - 0.5;
    pixel = through_air(water_colour(colour, offset / distance, ripple), offset, distance);
}
