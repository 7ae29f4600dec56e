#include "surface.glsl"
uniform sampler2DArray paint_layers;
uniform sampler2DArray windows;

flat in vec3 colour;
flat in vec3 sky;
flat in vec3 sun;
in vec2 on_wall;
flat in vec3 wall;

void main() {
    const float sharper = -0.6;  // streets are seen at a slant, where mipmaps blur
    vec3 texel = vec3((on_wall + vec2(wall.z, 0.0)) / 4.0, wall.x + (on_wall.y < 1.0 ? 1.0 : 0.0));
    bool is_bare = on_wall.y > wall.y || min(on_wall.x, on_wall.y + 0.05) <= 0.0;
    vec4 paint = texture(paint_layers, texel, sharper);
    vec3 lit = (is_bare ? colour : paint.rgb + paint.a * colour) * (sky + sun * direct_light());
#ifdef NIGHT
    lit += texture(windows, texel, sharper).rgb * (is_bare ? 0.0 : map_use.z);
#endif
    show(lit, 0.0, 0.0);
}
