#include "surface.glsl"
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour_and_facade;
layout(location = 3) in vec4 wall_place;  // bay, storey, storeys, variety

out vec2 on_wall;  // bays and storeys
flat out vec3 colour;
flat out vec3 sky;
flat out vec3 sun;
flat out vec3 wall;  // its first layer among the facades, its storeys, its first bay

void main() {
    stand_at(position - eye, normal);
    colour = colour_and_facade.rgb;
    sky = skylight_on(normal);
    sun = catching(vec3(1.0), sunlight_on(normal));

    float kind = round(colour_and_facade.a * 255.0) - 1.0;
    float variety = wall_place.w;
    on_wall = wall_place.xy;
    wall = vec3((kind * 3.0 + floor(variety * 3.0)) * 2.0, wall_place.z, floor(fract(variety * 16.0) * 4.0));
}
