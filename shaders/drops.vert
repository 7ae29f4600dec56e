// One triangle for each drop on the windscreen. A drop lands, lies a while, and lands again somewhere
// else. It is not drawn if a wiper has passed since it landed.
uniform float strength;
uniform vec3 foot;    // of the windscreen, from the eye
uniform vec3 across;  // toward the driver's door
uniform vec3 upward;
uniform vec4 wipers;  // their two pivots, their sweep and their period

out vec2 on_drop;
flat out vec4 ink;

// Seconds since the wiper on that pivot last passed over a place.
float since_wiped(vec2 place, float pivot) {
    vec2 from_pivot = vec2(pivot - place.x, place.y);
    float share = atan(from_pivot.y, from_pivot.x) / wipers.z;
    if (share > 1.0 || abs(length(from_pivot) - 0.42) > 0.26) return 1e3;
    float going_out = acos(1.0 - 2.0 * share) / radians(360.0);
    float phase = clock / wipers.w;
    return wipers.w * min(fract(phase - going_out), fract(phase + going_out));
}

void main() {
    const float life = 3.0;  // seconds
    float drop = float(gl_VertexID / 3);
    float lives = clock / life + hash(vec2(drop, 0.0));
    float age = fract(lives) * life;
    vec2 seed = vec2(drop, mod(floor(lives), 50.0));
    vec2 place = vec2(1.7 * hash(seed + 0.3) - 0.85, 0.02 + 0.72 * hash(seed + 0.6));
    bool is_wiped = min(since_wiped(place, wipers.x), since_wiped(place, wipers.y)) < age;
    on_drop = turn(radians(120.0) * float(gl_VertexID % 3))[1] * 2.0;
    place += on_drop * (is_wiped ? 0.0 : 0.003 + 0.004 * hash(seed));
    ink = vec4(horizon + 0.2 * night, 0.75 * strength * min(2.0 * (life - age), 1.0));
    gl_Position = projection * vec4(foot + across * place.x + upward * place.y, 1.0);
}
