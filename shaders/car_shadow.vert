// A soft patch under a car. It must stay within Look::radius, by which the car is culled.
layout(location = 6) in vec3 car_position;
layout(location = 7) in vec3 forward;
layout(location = 11) in vec2 footing;
uniform vec2 half_size;

out vec2 on_patch;
flat out vec3 shape;  // `half_size`, and how dark it is

void main() {
    const float spread = 0.25;  // metres
#ifdef HILLS
    const float above_paint = 0.07;  // the road is uneven under it
#else
    const float above_paint = 0.025;
#endif
    on_patch = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (half_size + spread);
    vec3 offset = car_position - eye + forward * on_patch.x + vec3(-forward.y, forward.x, footing.x) * on_patch.y;
    offset.z += above_paint;
    float share = (length(car_position - eye) + half_size.x + half_size.y) * per_range;
    shape = vec3(half_size, 0.6 * (1.0 - hazed_at(share, haze)) * presence_at(share));
    gl_Position = projection * vec4(offset, 1.0);
}
