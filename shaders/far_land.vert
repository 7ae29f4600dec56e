// One square of the land beyond the range. See far_land_renderer.cpp.
layout(location = 0) in vec2 lattice;  // whole numbers
uniform vec3 square;                   // its corner, and the metres between its vertices
uniform vec2 morphing;                 // the distances between which it becomes the next coarser one
uniform vec2 middle;                   // these two as in FarLand
uniform vec2 knee_and_scale;
uniform float per_horizon;  // 1 over the distance at which hills have faded out
uniform float depth;
uniform sampler2D heights;

out vec2 share;
out vec3 clear;  // the share of each colour that gets through the air
out vec3 veil;   // what the air adds
out vec4 mirrored;  // by water: the sky's colour, and its share
flat out vec3 sunward;
flat out vec3 sky;
flat out vec3 sun;

void main() {
    const float earth_diameter = 12742000.0;
    const float sinking = 5.0;  // metres, so that it comes up from under the near ground
    float away = distance(square.xy + lattice * square.z, eye.xy);
    float coarse = clamp((away - morphing.x) / (morphing.y - morphing.x), 0.0, 1.0);
    vec2 place = square.xy + (lattice - mod(lattice, 2.0) * coarse) * square.z;
    share = (place - middle) / (abs(place - middle) + knee_and_scale.x) * knee_and_scale.y + 0.5;
    vec3 offset = vec3(place, textureLod(heights, share, 0.0).r) - eye;
    offset.z -= dot(offset.xy, offset.xy) / earth_diameter;  // its surface falls away from the eye
    float out_of_range = length(offset) * per_range;
    offset.z -= sinking * (1.0 - smoothstep(0.5, 1.2, out_of_range));

    // Far things turn blue, and from the horizon on they cannot be told from the sky.
    vec3 way = normalize(offset);
    float far = min(length(offset) * per_horizon, 1.0);
    clear = 1.0 - far * vec3(0.62, 0.74, 0.92);
    clear *= clear * (1.0 - far * far);
    veil = sky_colour(way) * (1.0 - clear);
    mirrored = vec4(sky_colour(vec3(0.95 * way.xy, 0.3)), mirrored_by_water(way.z, 0.0));
    sunward = to_sun;
    sky = skylight;
    sun = 0.7 * sunlight;

    gl_ClipDistance[0] = out_of_range - 0.5;
    gl_Position = projection * vec4(offset, 1.0);
    gl_Position.z = depth * gl_Position.w;
}
