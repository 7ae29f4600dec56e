// A face of one colour.
#include "surface.glsl"
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal_and_indoors;
layout(location = 2) in vec3 colour;

flat out vec3 shaded;  // its colour without direct light
flat out vec3 sunlit;  // what direct light adds
flat out vec2 wetness;  // from 0 to 1; and metres from it up to the eye
out vec2 in_grain;

void main() {
    vec3 normal = normal_and_indoors.xyz;
    float indoors = normal_and_indoors.w;
    stand_at(position - eye, normal);
    shaded = colour * (indoors > 0.0 ? tunnel_light_on(normal) : skylight_on(normal));
    sunlit = catching(colour, indoors > 0.0 ? vec3(0.0) : sunlight_on(normal));
    wetness = vec2(1.0 - indoors, eye.z - position.z);
    in_grain = position.xy / 9.0;
}
