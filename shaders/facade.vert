// A wall or a roof. Its texture says how much of each of four colours shows: see paint_facades.frag.
#include "surface.glsl"
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 own_wall;     // a colour, and the layer where it is bare
layout(location = 3) in vec4 wall_place;   // as in WallPlace
layout(location = 4) in vec4 own_trim;     // a colour, and the layer of the upper storeys
layout(location = 5) in vec4 own_joinery;  // a colour, and the layer of the ground floor

out vec2 on_wall;  // bays and storeys
flat out vec4 wall;  // these three as above
flat out vec4 trim;
flat out vec4 joinery;
flat out vec4 glass;  // its colour, and the number of storeys
flat out vec4 sky;    // its light, and the share of the windows that are lit
flat out vec3 sun;

void main() {
    stand_at(position - eye, normal);
    on_wall = wall_place.xy;
    wall = own_wall * vec4(vec3(1.0 / 0.85), 255.0);
    trim = own_trim * vec4(1.0, 1.0, 1.0, 255.0);
    joinery = own_joinery * vec4(1.0, 1.0, 1.0, 255.0);
    sky = vec4(skylight_on(normal), wall_place.w);
    sun = catching(vec3(1.0), sunlight_on(normal));
    glass = vec4(mix(vec3(0.5, 0.6, 0.68), min(mix(zenith, horizon, 0.45) / skylight, 1.0), 0.4), wall_place.z);
}
