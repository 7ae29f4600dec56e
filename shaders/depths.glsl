// From the pixels of a finished picture back to the camera's space: x right, y down, z ahead.
uniform sampler2D depths;
uniform vec4 viewport;  // its corner and its size, in pixels
uniform vec4 lens;      // the tangents of half its angles, and its near and far planes

float metres_at(vec2 pixel_place) {
    ivec2 within = ivec2(clamp(pixel_place, viewport.xy, viewport.xy + viewport.zw - 1.0));
    return lens.z * lens.w / mix(lens.w, lens.z, texelFetch(depths, within, 0).r);
}

vec3 point_at(vec2 pixel_place) {
    vec2 middle = floor(pixel_place) + 0.5;
    return vec3(((middle - viewport.xy) / viewport.zw * 2.0 - 1.0) * lens.xy, 1.0) * metres_at(middle);
}

vec2 pixel_of(vec3 point) { return viewport.xy + (point.xy / (point.z * lens.xy) * 0.5 + 0.5) * viewport.zw; }

// By whichever neighbours lie nearer to it, so that it does not lean over an edge.
vec3 normal_at(vec2 pixel_place, vec3 point) {
    vec3 steps[2];
    for (int axis = 0; axis < 2; ++axis) {
        vec2 aside = vec2(1 - axis, axis);
        vec3 after = point_at(pixel_place + aside) - point;
        vec3 before = point - point_at(pixel_place - aside);
        steps[axis] = abs(after.z) < abs(before.z) ? after : before;
    }
    return normalize(cross(steps[1], steps[0]));
}

// From 1 down to 0, well before the depth at which the backdrop is drawn.
float nearness_of(vec3 point) { return 1.0 - smoothstep(0.15, 0.35, length(point) / lens.w); }
