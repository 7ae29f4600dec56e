#include "surface.glsl"
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 own_colour;
layout(location = 3) in vec4 finish;  // tint, shine, glow, lamp: as in VehicleVertex
layout(location = 4) in vec4 hub;     // of its wheel, and the wheel's radius; 0 on the body
layout(location = 5) in vec2 own_uv;
layout(location = 6) in vec3 car_position;
layout(location = 7) in vec3 forward;  // on the ground, and the slope
layout(location = 8) in vec4 motion;   // roll, pitch, metres rolled, curvature
layout(location = 9) in vec3 paint;
layout(location = 10) in vec4 lamps;  // head, brake, left, right
layout(location = 11) in vec2 footing;  // the road's slope to the left, and metres above the ground

out vec3 shaded;  // its colour without direct light
out vec3 sunlit;  // what direct light adds
out vec2 uv;
flat out float glowing;

// A wheel is a child node: it rolls and steers about its hub, while the body leans on its springs.
vec3 posed(vec3 v, vec3 pivot) {
    bool is_wheel = hub.w > 0.0;
    v -= pivot;
    v.xz = turn(is_wheel ? -motion.z / hub.w : -motion.y) * v.xz;
    mat2 second = turn(is_wheel ? step(0.0, hub.x) * atan(2.0 * hub.x * motion.w) : motion.x);
    v = (is_wheel ? vec3(second * v.xy, v.z) : vec3(v.x, second * v.yz)) + pivot;
    v.yz += footing.x * vec2(-v.z, v.y);
    return vec3(forward.xy * (v.x - forward.z * v.z) + vec2(-forward.y, forward.x) * v.y, v.z + forward.z * v.x);
}

void main() {
    vec3 offset = car_position - eye + posed(position, hub.xyz);
    vec3 outward = posed(normal, vec3(0.0));
    stand_at(offset, outward);
    uv = own_uv;

    vec3 sight = normalize(offset);
    vec3 bounced = reflect(sight, outward);
    vec3 mirrored = mix(0.42 * skylight, sky_colour(bounced), smoothstep(-0.2, 0.1, bounced.z));
    float glancing = 1.0 - abs(dot(sight, outward));
    float gloss = finish.y * (0.2 + 0.5 * glancing * glancing);
    float glint = pow(max(dot(bounced, to_sun), 0.0), 10.0);
    float lit = dot(lamps, vec4(equal(vec4(finish.w), vec4(1.0, 2.0, 3.0, 4.0))));
    float glow = max(finish.z, lit);

    float outdoors = smoothstep(-5.6, -4.8, footing.y);
    vec3 base = own_colour * mix(vec3(1.0), paint, finish.x);
    vec3 colour = base * (1.0 - gloss) * (1.0 - min(glow, 1.0));
    sunlit = catching(colour, outdoors * (sunlight_on(outward) + 2.0 * finish.y * glint * sunlight));
    shaded = colour * mix(tunnel_light_on(outward), skylight_on(outward), outdoors) +
             mix(0.5 * tunnel_light_on(bounced), mirrored, outdoors) * gloss + base * glow + lit * lit * (base + 0.1);
    glowing = lit;
}
