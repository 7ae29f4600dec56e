#include "surface.glsl"
uniform sampler2DArray paint_layers;

in vec2 on_wall;
flat in vec4 wall;
flat in vec4 trim;
flat in vec4 joinery;
flat in vec4 glass;
flat in vec4 sky;
flat in vec3 sun;

void main() {
    bool is_bare = on_wall.y > glass.w || on_wall.y < -0.04;
    float layer = is_bare ? wall.w : on_wall.y < 1.0 ? joinery.w : trim.w;
    vec4 paint = texture(paint_layers, vec3(on_wall / vec2(4.0, 2.0), layer));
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
