// Noise that tiles. Red is fine, for paving; green is smooth, for water.
in vec2 uv;
out vec4 pixel;

float noise(float cells) {
    vec2 corner = floor(uv * cells);
    vec2 share = smoothstep(0.0, 1.0, fract(uv * cells));
    vec2 next = mod(corner + 1.0, cells);
    return mix(mix(hash(corner), hash(vec2(next.x, corner.y)), share.x),
               mix(hash(vec2(corner.x, next.y)), hash(next), share.x), share.y);
}

void main() {
    float fine = 0.2 * noise(4.0) + 0.15 * noise(13.0) + 0.2 * noise(64.0) + 0.45 * noise(256.0);
    pixel = vec4(fine, 0.3 * noise(9.0) + 0.35 * noise(37.0) + 0.35 * noise(101.0), 0.0, 1.0);
}
