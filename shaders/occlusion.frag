// How much of the sky reaches each pixel, after McGuire and others, "The Alchemy Screen-Space Ambient
// Obscurance Algorithm". Its taps turn from pixel to pixel in a square of four by four, which
// effects.frag averages.
#include "depths.glsl"
out vec4 pixel;

void main() {
    const int taps = 10;
    const float radius = 1.6;  // metres
    const float golden_angle = 2.39996;
    vec3 point = point_at(gl_FragCoord.xy);
    vec3 normal = normal_at(gl_FragCoord.xy, point);
    float pixels = min(radius / (point.z * lens.y), 0.25) * viewport.w / 2.0;
    vec2 in_square = mod(floor(gl_FragCoord.xy), 4.0);
    float shift = fract((in_square.x * 4.0 + in_square.y) * 7.0 / 16.0);
    float hidden = 0.0;
    for (int i = 0; i < taps; ++i) {
        vec2 aside = turn(golden_angle * float(i) + radians(360.0) * shift)[0] * (float(i) + shift + 0.2) / float(taps);
        vec3 way = point_at(gl_FragCoord.xy + aside * pixels) - point;
        float far = length(way) + 1e-3;
        hidden += max(dot(way, normal) / far - 0.15, 0.0) * max(1.0 - far * far / (radius * radius), 0.0);
    }
    pixel = vec4(1.0 - min(1.5 * hidden / float(taps), 0.55) * nearness_of(point));
}
