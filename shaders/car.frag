#include "surface.glsl"
uniform sampler2D skin;

in vec3 shaded;
in vec3 sunlit;
in vec2 uv;
flat in float glowing;

void main() {
    vec3 colour = shaded + sunlit * direct_light();
#ifdef TEXTURED
    colour *= texture(skin, uv).rgb;
#endif
    show(colour, 0.0, glowing);
}
