// Puts ambient occlusion, reflections and glow into a finished picture.
#include "depths.glsl"
uniform sampler2D picture;
uniform sampler2D finishes;  // as surface.glsl writes them
uniform sampler2D occlusion;
uniform sampler2D glow;

in vec2 uv;
out vec4 pixel;

float open_sky_at(vec3 point) {
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; ++i) {
        vec2 at = gl_FragCoord.xy + vec2(i % 4 - 1, i / 4 - 1);
        float alike = abs(metres_at(at) - point.z) < 0.06 * point.z ? 1.0 : 0.0;
        sum += alike * vec2(texture(occlusion, at / vec2(textureSize(occlusion, 0))).r, 1.0);
    }
    return sum.x / sum.y;
}

// The picture round a pixel, smeared up and down by so many others.
vec3 smeared_at(vec2 pixel_place, float smear) {
    const int taps = 9;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < taps; ++i) {
        vec2 aside = vec2(0.12 * sin(2.4 * float(i)), (float(i) + hash(gl_FragCoord.xy)) / float(taps) - 0.5);
        sum += textureLod(picture, (pixel_place + aside * smear) / vec2(textureSize(picture, 0)), 0.0).rgb;
    }
    return sum / float(taps);
}

// What a ray meets in the picture, and in alpha how sure that is. It goes in growing steps until it
// is just behind something, and then halves the last.
vec4 seen_along(vec3 start, vec3 way, float roughness) {
    float near = 0.0;
    float far = 0.1 + 0.01 * start.z;
    for (int i = 0; i < 36; ++i, near = far, far *= 1.27) {
        vec3 point = start + way * far;
        if (point.z < lens.z || any(greaterThan(abs(point.xy), point.z * lens.xy))) break;
        float behind = point.z - metres_at(pixel_of(point));
        if (behind < 0.0 || behind > 2.0 * (far - near) + 0.2) continue;
        for (int halving = 0; halving < 6; ++halving) {
            float middle = (near + far) / 2.0;
            point = start + way * middle;
            if (point.z > metres_at(pixel_of(point))) far = middle;
            else near = middle;
        }
        vec2 to_edge = 1.0 - abs(point.xy) / (point.z * lens.xy);
        return vec4(smeared_at(pixel_of(point), roughness * distance(pixel_of(point), gl_FragCoord.xy)),
                    smoothstep(0.0, 0.15, min(to_edge.x, to_edge.y)));
    }
    return vec4(0.0);
}

void main() {
    vec3 colour = texture(picture, uv).rgb;
    vec2 finish = texture(finishes, uv).rg;
    vec3 point = point_at(gl_FragCoord.xy);
    bool is_in_view = all(equal(clamp(gl_FragCoord.xy, viewport.xy, viewport.xy + viewport.zw), gl_FragCoord.xy));
    if (is_in_view && nearness_of(point) > 0.0) {
        colour *= mix(open_sky_at(point), 1.0, finish.y);
        if (finish.x > 0.02) {
            vec3 normal = normal_at(gl_FragCoord.xy, point);
            vec4 mirrored = seen_along(point + normal * (0.02 + 0.002 * point.z), reflect(normalize(point), normal),
                                       0.22 * smoothstep(0.5, 0.8, -normal.y));  // roads and water are rough
            colour = mix(colour, mirrored.rgb, mirrored.a * finish.x * nearness_of(point));
        }
    }
    vec3 halo = texture(glow, uv).rgb * (0.2 + 1.1 * night);
    pixel = vec4(colour + halo * (1.0 - 0.6 * colour), 1.0);
}
