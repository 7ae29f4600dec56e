#include "surface.glsl"

in vec2 on_wall;
flat in vec4 wall;
flat in vec4 trim;
flat in vec4 joinery;
flat in vec4 glass;
flat in vec4 sky;
flat in vec3 sun;

#ifdef SOFTWARE
uniform samplerBuffer paint_layers;  // as `ripmaps_of` in textures.cpp lays them out

// One texel, of the picture whose texels are about a pixel wide and a pixel high.
vec4 paint_at(vec2 uv, float layer) {
    const vec2 whole = vec2(512.0, 128.0);  // texels
    const int layer_texels = (4 * 128 * 128 - 1) * 8 / 3;
    vec2 pixel_size = max(1.4 * max(abs(dFdx(uv)), abs(dFdy(uv))), 1.0 / whole);
    vec2 size = max(intBitsToFloat(0x7f000000 - (floatBitsToInt(pixel_size) & 0x7f800000)), 1.0);  // a power of 2
    size.x = min(size.x, 4.0 * size.y);
    vec2 texel = floor(fract(uv) * size);
    float start = floor((whole.y * whole.y - size.y * size.y) * (32.0 / 3.0) + 0.5) + 2.0 * (4.0 * size.y - size.x) * size.y;
    return texelFetch(paint_layers, int(layer) * layer_texels + int(start + texel.y * size.x + texel.x));
}
#else
uniform sampler2DArray paint_layers;

vec4 paint_at(vec2 uv, float layer) { return texture(paint_layers, vec3(uv, layer)); }
#endif

void main() {
    bool is_bare = on_wall.y > glass.w || on_wall.y < -0.04;
    float layer = is_bare ? wall.w : on_wall.y < 1.0 ? joinery.w : trim.w + floor(2.0 * fract(0.5 * on_wall.y));
    vec4 paint = paint_at(on_wall / vec2(4.0, 1.0), layer);
    vec3 colour = paint.r * wall.rgb + paint.g * trim.rgb + paint.b * joinery.rgb + paint.a * glass.rgb;
    colour *= sky.rgb + sun * direct_light();
    float glow = 0.0;
#ifdef NIGHT
    vec2 room = floor(on_wall);
    float luck = fract(dot(room, vec2(0.7549, 0.5698)) * (0.37 * room.x + 0.61 * room.y + 1.0));
    glow = luck < sky.w ? paint.a * map_use.z : 0.0;
    colour += glow * mix(vec3(1.5, 1.05, 0.5), vec3(1.0, 0.95, 0.75), fract(29.0 * luck));
#endif
    show(colour, smoothstep(0.15, 0.45, paint.a) * 0.45, 0.35 * glow);
}
