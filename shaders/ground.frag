#include "surface.glsl"
uniform sampler2DArray paint_layers;

flat in vec3 shaded;
flat in vec3 sunlit;

void main() {
    vec3 colour = shaded + sunlit * direct_light();
#ifdef HIGH
    colour *= 0.86 + 0.28 * texture(paint_layers, vec3((reach.xy / per_range + eye.xy) / 9.0, 0.0)).r;
#endif
    show(colour, 0.0, 0.0);
}
