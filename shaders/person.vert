// A person, between two gaits. `poses` has a column for each vertex and a row for each step of each
// gait, as person_mesh.hpp says.
#include "surface.glsl"
layout(location = 0) in vec4 own_colour;
layout(location = 6) in vec4 footing;  // where they stand, and their heading
layout(location = 7) in vec4 build;    // scales upward and sideways; radians fallen back and aside
layout(location = 8) in vec4 motion;   // two rows, the share of the second, and a number that picks the colours
uniform sampler2D poses;

flat out vec3 shaded;  // as in flat.vert
flat out vec3 sunlit;

const vec3 skins[5] = vec3[](vec3(0.93, 0.76, 0.64), vec3(0.82, 0.62, 0.48), vec3(0.66, 0.46, 0.33), vec3(0.42, 0.29, 0.21), vec3(0.88, 0.69, 0.53));
const vec3 hairs[3] = vec3[](vec3(0.12, 0.1, 0.09), vec3(0.33, 0.21, 0.13), vec3(0.66, 0.56, 0.4));
const vec3 tops[11] = vec3[](vec3(0.94, 0.93, 0.9), vec3(0.8, 0.24, 0.22), vec3(0.24, 0.44, 0.72), vec3(0.93, 0.74, 0.25),
                             vec3(0.27, 0.56, 0.42), vec3(0.2, 0.22, 0.27), vec3(0.9, 0.58, 0.64), vec3(0.55, 0.74, 0.86),
                             vec3(0.89, 0.5, 0.22), vec3(0.5, 0.38, 0.62), vec3(0.8, 0.76, 0.64));
const vec3 trousers[4] = vec3[](vec3(0.2, 0.28, 0.42), vec3(0.16, 0.17, 0.2), vec3(0.66, 0.58, 0.44), vec3(0.38, 0.48, 0.6));

vec4 pose_at(float row) {
    vec4 before = texelFetch(poses, ivec2(gl_VertexID, row), 0);
    return vec4(mix(before.xyz, texelFetch(poses, ivec2(gl_VertexID, row + 1.0), 0).xyz, fract(row)), before.w);
}

vec3 turned(vec3 v) {
    v.xz = turn(build.z) * v.xz;
    v.yz = turn(build.w) * v.yz;
    return vec3(turn(footing.w) * v.xy, v.z);
}

void main() {
    vec4 first = pose_at(motion.x);
    vec4 second = first;
    if (motion.z > 0.0) second = pose_at(motion.y);
    vec3 posed = turned(mix(first.xyz, second.xyz, motion.z) * build.xyx);
    posed.z += 0.1 * (build.z + build.w);  // one who lies rests on their back or side
    int bytes = int(motion.z < 0.5 ? first.w : second.w);
    vec3 normal = turned(vec3(ivec3(bytes, bytes >> 8, bytes >> 16) & 255) / 127.0 - 1.0);

    int pick = int(motion.w);
    vec3 colour = vec3[](own_colour.rgb, skins[pick % 5], hairs[pick % 3], tops[pick % 11], trousers[pick / 11 % 4],
                         tops[pick / 3 % 11])[int(own_colour.a)];
    stand_at(footing.xyz - eye + posed, normal);
    shaded = colour * skylight_on(normal);
    sunlit = catching(colour, sunlight_on(normal));
}
