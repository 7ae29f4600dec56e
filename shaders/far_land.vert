// One square of the land beyond the range. See far_land_renderer.cpp.
layout(location = 0) in vec2 lattice;  // whole numbers
uniform vec3 square;                   // its corner, and the metres between its vertices
uniform vec2 morphing;                 // the distances between which it becomes the next coarser one
uniform vec2 middle;                   // these two as in FarLand
uniform vec2 knee_and_scale;
uniform float depth;
uniform sampler2D heights;

out vec3 offset;
out vec2 share;

void main() {
    const float sinking = 5.0;  // metres, so that it comes up from under the near ground
    float away = distance(square.xy + lattice * square.z, eye.xy);
    float coarse = clamp((away - morphing.x) / (morphing.y - morphing.x), 0.0, 1.0);
    vec2 place = square.xy + (lattice - mod(lattice, 2.0) * coarse) * square.z;
    share = (place - middle) / (abs(place - middle) + knee_and_scale.x) * knee_and_scale.y + 0.5;
    offset = curved(vec3(place, textureLod(heights, share, 0.0).r) - eye);
    float out_of_range = length(offset) * per_range;
    offset.z -= sinking * (1.0 - smoothstep(0.5, 1.2, out_of_range));
    gl_ClipDistance[0] = out_of_range - 0.5;
    gl_Position = projection * vec4(offset, 1.0);
    gl_Position.z = depth * gl_Position.w;
}
