#include "surface.glsl"
uniform sampler2DArray paint_layers;

in vec3 shaded;
in vec3 sunlit;
in vec2 in_grain;

void main() {
    float grain = 0.8 + 0.4 * texture(paint_layers, vec3(in_grain, 0.0)).r;
    show((shaded + sunlit * direct_light()) * grain, 0.0, 0.0);
}
