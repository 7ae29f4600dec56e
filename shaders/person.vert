// A person, posed from how far they have walked. A foot that is down stays where it is on the
// ground, and the knee bends to reach it. Lengths are shares of the person's height.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 rigging;  // bone, side (1 for the left) and material: see person_renderer.cpp
layout(location = 6) in vec4 footing;  // where they stand, and their height
layout(location = 7) in vec4 motion;   // heading, metres walked, speed, fall
layout(location = 8) in float dress;   // a whole number that picks the colours

out vec3 offset;
out vec3 place;
flat out vec3 colour;
flat out vec3 sky;
flat out vec3 sun;

const float hip = 0.52;
const float knee = 0.28;
const float ankle = 0.04;
const float shoulder = 0.81;
const float stride = 0.72;  // of two steps

const vec3 skins[5] = vec3[](vec3(0.93, 0.76, 0.64), vec3(0.82, 0.62, 0.48), vec3(0.66, 0.46, 0.33), vec3(0.42, 0.29, 0.21), vec3(0.88, 0.69, 0.53));
const vec3 hairs[3] = vec3[](vec3(0.12, 0.1, 0.09), vec3(0.33, 0.21, 0.13), vec3(0.66, 0.56, 0.4));
const vec3 tops[11] = vec3[](vec3(0.94, 0.93, 0.9), vec3(0.8, 0.24, 0.22), vec3(0.24, 0.44, 0.72), vec3(0.93, 0.74, 0.25),
                             vec3(0.27, 0.56, 0.42), vec3(0.2, 0.22, 0.27), vec3(0.9, 0.58, 0.64), vec3(0.55, 0.74, 0.86),
                             vec3(0.89, 0.5, 0.22), vec3(0.5, 0.38, 0.62), vec3(0.8, 0.76, 0.64));
const vec3 trousers[4] = vec3[](vec3(0.2, 0.28, 0.42), vec3(0.16, 0.17, 0.2), vec3(0.66, 0.58, 0.44), vec3(0.38, 0.48, 0.6));

// Swings what hangs down forward.
mat2 swing(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

void main() {
    int bone = int(rigging.x);
    float walking = smoothstep(0.0, 0.4, motion.z);
    float cycles = motion.y / (stride * footing.w);
    float phase = fract(cycles + 0.25 * rigging.y);
    // For the first half of a cycle the foot is down, and so goes back as fast as the body goes on.
    float lifted = max(2.0 * phase - 1.0, 0.0);
    float ahead = stride * (phase < 0.5 ? 0.25 - phase : mix(-0.25, 0.25, smoothstep(0.0, 1.0, lifted)));
    vec2 foot = walking * vec2(ahead, 0.045 * sin(3.1416 * lifted)) + vec2(0.0, ankle);
    float apart = 4.0 * abs(fract(2.0 * cycles + 0.5) - 0.5);
    vec2 hips = vec2(0.0, hip - walking * (0.006 + 0.0075 * (2.0 - apart) * (2.0 - apart)));

    vec2 leg = foot - hips;
    float lean = atan(leg.x, -leg.y);
    float bend = acos(min(length(leg) / (hip - ankle), 1.0));
    // Where the bone's joint is at rest, where it is now, and how it has turned.
    vec2 rest = vec2(0.0, hip);
    vec2 joint = hips;
    float angle = bone == 1 ? lean + bend : bone == 5 ? lean : 0.0;
    if (bone == 2) {
        rest.y = knee;
        joint += swing(lean + bend) * vec2(0.0, knee - hip);
        angle = lean - bend;
    } else if (bone == 3) {
        rest.y = ankle;
        joint = foot;
    } else if (bone == 4) {
        rest.y = shoulder;
        joint.y += shoulder - hip;
        angle = -0.9 * lean;
    }
    vec3 posed = position;
    vec3 facing = normal;
    posed.xz = joint + swing(angle) * (position.xz - rest);
    facing.xz = swing(angle) * normal.xz;

    // They fall on their back, about their middle.
    mat2 falling = swing(1.5708 * motion.w);
    posed.xz = falling * (posed.xz - vec2(0.0, 0.5)) + vec2(0.0, mix(0.07, 0.5, cos(1.5708 * motion.w)));
    facing.xz = falling * facing.xz;
    posed.xy = swing(motion.x) * posed.xy;
    facing.xy = swing(motion.x) * facing.xy;

    int pick = int(dress);
    colour = vec3[](skins[pick % 5], hairs[pick % 3], tops[pick % 11], trousers[pick / 11 % 4], vec3(0.15, 0.13, 0.12))[int(rigging.z)];
    offset = footing.xyz - eye + posed * footing.w;
    place = in_light_map(offset, facing);
    sky = skylight_on(facing);
    sun = sunlight_on(facing);
    gl_Position = projection * vec4(offset, 1.0);
}
