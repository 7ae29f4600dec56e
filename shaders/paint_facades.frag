// Paints four bays by four storeys. The layer is (kind * 3 + variant) * 2, plus 1 for ground floors.
// A texel's colour is added to the wall's own, of which alpha says how much shows.
uniform int layer;

in vec2 uv;
out vec4 pixel;

const float texel = 1.0 / 128.0;  // of a bay
const vec4 trim = vec4(0.62, 0.60, 0.55, 0.36);
const vec4 iron = vec4(0.13, 0.14, 0.16, 0.0);

vec2 at;     // within the bay: x from its middle, y from its floor
float luck;  // differs from bay to bay
int variant;
vec3 lamplight = vec3(0.0);  // behind the glass

vec4 solid(vec3 colour) { return vec4(colour, 0.0); }

// Shapes are signed distances, mirrored about the middle of the bay.
float box(float half_width, float bottom, float top) {
    return max(abs(at.x) - half_width, max(bottom - at.y, at.y - top));
}
float arch(float half_width, float bottom, float top) {
    float spring = top - 0.8 * half_width;
    return max(length(vec2(at.x, max(at.y - spring, 0.0) / 0.8)) - half_width, bottom - at.y);
}
float stripes(float place, float period, float width) {
    return abs(fract(place / period) - 0.5) * period - width / 2.0;
}

float cover(float shape) { return clamp(0.5 - shape / texel, 0.0, 1.0); }
void fill(float shape, vec4 paint) { pixel = mix(pixel, paint, cover(shape)); }
void shade(float shape, float share) { pixel *= 1.0 - share * cover(shape); }

vec4 glass(float bottom, float top) {
    vec3 sky = mix(vec3(0.17, 0.23, 0.30), vec3(0.40, 0.53, 0.64), (at.y - bottom) / (top - bottom));
    return solid(sky * (0.7 + 0.5 * luck) + lamplight);
}

vec3 woodwork() {
    return vec3[](vec3(0.16, 0.42, 0.56), vec3(0.42, 0.26, 0.17), vec3(0.19, 0.44, 0.36))[variant];
}

void balcony(float half_width) {
    shade(box(half_width, 0.0, 0.07), 0.3);
    fill(box(half_width, 0.06, 0.10), trim);
    fill(max(box(half_width, 0.10, 0.33), stripes(at.x, 0.05, 0.013)), iron);
    fill(box(half_width, 0.32, 0.34), iron);
}

void colonial_storey() {
    float opening = variant == 0 ? arch(0.17, 0.1, 0.84) : box(0.17, 0.1, 0.8);
    fill(opening - 0.045, trim);
    fill(opening, glass(0.1, 0.84));
    float shutters = max(box(0.17, 0.1, 0.68), (luck < 0.45 ? 0.006 : 0.085) - abs(at.x));
    fill(shutters, solid(woodwork()));
    shade(max(shutters + 0.015, stripes(at.y, 0.035, 0.012)), 0.3);
    if (variant == 0) fill(max(opening + 0.012, 0.70 - at.y), solid(vec3(0.85, 0.55 + 0.2 * luck, 0.25)));
    if (variant == 1) fill(box(0.26, 0.86, 0.89), trim);
    balcony(variant == 2 ? 0.6 : 0.3);
}

void colonial_ground() {
    shade(at.y - 0.14, 0.22);
    fill(box(0.6, 0.94, 1.1), trim);
    if (variant != 1) {  // an arcade, with doors in its shade
        float opening = arch(0.37, -1.0, 0.85);
        fill(opening - 0.035, trim);
        fill(box(0.6, 0.52, 0.56), trim);
        fill(opening, vec4(0.02, 0.02, 0.04, 0.5 - 0.22 * at.y) + vec4(0.4 * lamplight, 0.0));
        fill(box(0.16, luck < 0.6 ? -1.0 : 0.2, 0.6), solid(woodwork() * 0.5));
        return;
    }
    float opening = luck < 0.5 ? arch(0.23, -1.0, 0.8) : box(0.17, 0.2, 0.76);
    fill(opening - 0.045, trim);
    fill(opening, luck < 0.5 ? solid(woodwork()) : glass(0.2, 0.76));
    fill(max(opening, luck < 0.5 ? abs(at.x) - 0.006 : stripes(at.x, 0.06, 0.012)), iron);
}

void terrace_storey() {
    float half_width = variant == 2 ? 0.25 : 0.19;
    float opening = box(half_width, 0.26, 0.8);
    if (variant == 1) shade(box(0.6, 0.0, 0.03), 0.14);
    if (variant == 0) fill(box(0.33, 0.26, 0.8), solid(woodwork()));
    fill(opening - 0.025, trim);
    fill(opening, glass(0.26, 0.8));
    if (luck > 0.65) fill(box(half_width, 1.25 - 0.75 * luck, 0.8), solid(vec3(0.78, 0.74, 0.65)));
    fill(max(opening, min(abs(at.x), abs(at.y - 0.6)) - 0.008), trim);
    shade(box(half_width, 0.76, 0.8), 0.4);
    shade(box(half_width + 0.05, 0.18, 0.22), 0.25);
    fill(box(half_width + 0.06, 0.215, 0.255), trim);
}

void shop_front() {
    vec3 sign_colour = 0.42 + 0.24 * cos(6.28 * (3.0 * luck + vec3(0.0, 0.3, 0.6)));
    shade(at.y - 0.92, 0.14);
    fill(box(0.6, 0.92, 0.97), trim);
    if (luck < 0.25) {
        fill(box(0.22, -1.0, 0.76), trim);
        fill(box(0.18, -1.0, 0.72), solid(woodwork()));
        fill(box(0.13, 0.4, 0.66), glass(0.4, 0.66));
        return;
    }
    fill(box(0.43, -1.0, 0.87), solid(sign_colour));
    fill(max(box(0.27, 0.765, 0.815), stripes(at.x + luck, 0.07, 0.045)), solid(vec3(0.93, 0.9, 0.8)));
    fill(box(0.39, 0.14, 0.7), glass(0.0, 1.1));
    fill(box(0.008, 0.14, 0.7), solid(sign_colour));
    shade(box(0.39, 0.64, 0.7), 0.4);
}

void modern_storey() {
    float opening = box(variant == 0 ? 0.6 : 0.38, variant == 1 ? 0.1 : 0.33, 0.82);
    fill(opening, glass(0.2, 0.82));
    fill(max(opening, stripes(at.x, 0.25, 0.014)), trim);
    shade(max(opening, 0.75 - at.y), 0.4);
    if (variant == 1) fill(box(0.43, 0.04, 0.34), trim);
    if (variant == 2) shade(box(0.38, 0.06, 0.31), 0.17);
}

void curtain_wall(float spandrel) {
    vec3 tint = vec3[](vec3(0.33, 0.50, 0.64), vec3(0.32, 0.52, 0.54), vec3(0.36, 0.41, 0.50))[variant];
    fill(box(0.46, -1.0, 2.0), solid(tint * (0.9 + 0.2 * luck + 0.15 * at.y) + 0.8 * lamplight));
    shade(box(0.46, -1.0, spandrel), 0.3);
    fill(box(0.6, spandrel, spandrel + 0.015), trim);
}

void paint() {
    bool is_ground = layer % 2 == 1;
    int kind = layer / 6;
    variant = layer / 2 % 3;
    vec2 bay = floor(uv * 4.0) * vec2(1.0, is_ground ? 0.0 : 1.0);
    at = fract(uv * 4.0) - vec2(0.5, 0.0);
    luck = hash(bay + float(layer) * 7.0);

    pixel = vec4(0.0, 0.0, 0.0, 1.0);
    if (kind == 0 && is_ground) colonial_ground();
    else if (kind == 0) colonial_storey();
    else if (kind == 3) curtain_wall(is_ground ? 0.06 : 0.24);
    else if (is_ground) shop_front();
    else if (kind == 1) terrace_storey();
    else modern_storey();
}

void main() {
    paint();
#ifdef LIT_WINDOWS
    // The light that they give is what lamps behind them would add.
    vec4 dark = pixel;
    float mood = fract(luck * 13.0);
    if (mood > (layer % 2 == 1 ? 0.25 : 0.58))
        lamplight = mix(vec3(1.0, 0.72, 0.36), vec3(0.85, 0.85, 0.7), fract(luck * 29.0)) * (0.3 + 0.65 * mood);
    paint();
    pixel -= dark;
#endif
}
