uniform sampler2DArray paint_layers;
uniform int tick;

in vec3 offset;
flat in vec3 colour;
out vec4 pixel;

void main() {
    float distance = length(offset);
    vec2 drift = vec2(0.0, float(tick % 30000) / 30000.0);
    float ripple = texture(paint_layers, vec3((offset.xy + eye.xy) / vec2(170.0, 110.0) + drift, 0.0)).g - 0.5;
    vec3 way = offset / distance;
    float glancing = 1.0 + way.z;
    float mirrored = clamp(0.3 * glancing * glancing + 0.9 * ripple, 0.0, 1.0);
    vec3 sea = colour * (skylight + 0.7 * sunlight);
    pixel = through_air(mix(sea, sky_colour(vec3(0.95 * way.xy, 0.3)), mirrored), offset, distance);
}
