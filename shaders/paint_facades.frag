// Paints one layer: four bays of one storey. A texel holds how much shows of a building's four
// colours: its wall's (0.85 is all of it), its trim's, its joinery's, and that of glass.
uniform int layer;
uniform float storey;  // 1 for an odd upper one, and otherwise 0
uniform ivec4 choices;  // masonry, windows, ground floor and ornaments' bits, as in style.hpp; -1 for none

in vec2 uv;
out vec4 pixel;

const int render = 0, brick = 1, stone = 2, tiles = 3, planks = 4, concrete = 5, metal = 6, timber_frame = 7,
          glazed = 8, roof_tiles = 9, dormers = 10, shop = 11;
const int sash = 0, casement = 1, shuttered = 2, balconied = 3, colonial = 4, loggia = 5, paired = 6, ribbon = 7,
          curtain = 8, lancet = 9, louvred = 10, paned = 11, arched = 12, few = 13;
const int doors = 1, arcade = 2, rusticated = 3, shutters = 4, lobby = 5;
const int string_courses = 2, pediments = 4, surrounds = 8, pilasters = 16, fire_escapes = 32, air_conditioners = 64;

const vec4 wall = vec4(0.85, 0.0, 0.0, 0.0);
const vec4 trim = vec4(0.0, 1.0, 0.0, 0.0);
const vec4 joinery = vec4(0.0, 0.0, 1.0, 0.0);
const vec4 iron = 0.14 * trim;

float texel;  // of a bay
vec2 bay;
vec2 at;     // within the bay: x from its middle, y from its floor
float luck;  // differs from bay to bay

bool has(int ornament) { return (choices.w & ornament) != 0; }

// Shapes are signed distances, most of them mirrored about the middle of the bay.
float box(float half_width, float bottom, float top) {
    return max(abs(at.x) - half_width, max(bottom - at.y, at.y - top));
}
float box_at(float x, float half_width, float bottom, float top) {
    return max(abs(at.x - x) - half_width, max(bottom - at.y, at.y - top));
}
float arch(float half_width, float bottom, float top, float rise) {
    float spring = top - rise * half_width;
    return max(length(vec2(at.x, max(at.y - spring, 0.0) / rise)) - half_width, bottom - at.y);
}
float stripes(float place, float period, float width) {
    return abs(fract(place / period + 0.5) - 0.5) * period - width / 2.0;
}

float cover(float shape) { return clamp(0.5 - shape / texel, 0.0, 1.0); }
void fill(float shape, vec4 paint) { pixel = mix(pixel, paint, cover(shape)); }
void shade(float shape, float share) { pixel *= 1.0 - share * cover(shape); }

vec4 glass(float bottom, float top) {
    float high = clamp((at.y - bottom) / (top - bottom), 0.0, 1.0);
    return vec4(0.0, 0.0, 0.0, (0.32 + 0.36 * high) * (0.8 + 0.35 * luck));
}

#include "paint_masonry.glsl"
#include "paint_windows.glsl"

void paint_door(float half_width, float top) {
    float leaf = box(half_width, -1.0, top);
    fill(box(half_width + 0.05, -1.0, top + 0.17), trim);
    fill(leaf, joinery);
    shade(max(abs(abs(at.x) - half_width / 2.0) - half_width / 3.0, max(leaf + 0.04, stripes(at.y - 0.2, 0.3, 0.22))), 0.2);
    fill(arch(half_width, top + 0.02, top + 0.14, 0.12 / half_width), glass(0.0, 1.0));
}

void paint_ground_floor() {
    bool has_door = mod(bay.x, 4.0) == 1.0 || (choices.y != few && luck > 0.8);
    if (choices.z == arcade) {  // with doors in its shade
        float opening = arch(0.37, -1.0, 0.85, 0.8);
        shade(at.y - 0.14, 0.2);
        fill(opening - 0.035, trim);
        fill(box(0.6, 0.52, 0.56), trim);
        fill(opening, wall * (0.56 - 0.24 * at.y));
        fill(box(0.16, luck < 0.6 ? -1.0 : 0.2, 0.6), 0.55 * joinery);
        fill(box(0.12, 0.3, 0.56), 0.4 * glass(0.3, 0.56) + 0.2 * joinery);
    } else if (choices.z == shutters) {  // rolled up, or part of the way
        float opening = box(0.43, -1.0, 0.74);
        fill(opening, 0.55 * glass(1.6, -0.4) + 0.08 * wall);
        fill(max(box(0.36, 0.05, 0.3 + 0.2 * fract(7.0 * luck)), stripes(at.x + luck, 0.24, 0.17)), 0.45 * joinery + 0.1 * trim);
        float blind = max(opening, (luck < 0.35 ? 0.0 : 0.4 + 0.3 * luck) - at.y);
        fill(blind, 0.6 * trim + 0.12 * joinery);
        shade(max(blind, stripes(at.y, 0.04, 0.012)), 0.22);
        fill(box(0.47, 0.76, 0.93), mix(joinery, trim, fract(5.0 * luck) * 0.6));
        shade(box(0.47, 0.68, 0.76), 0.35);
    } else if (choices.z == lobby) {
        fill(box(0.43, 0.06, 0.8), glass(-0.2, 1.0));
        fill(max(box(0.43, 0.06, 0.8), min(stripes(at.x, 0.43, 0.018), abs(at.y - 0.63) - 0.008)), 0.6 * joinery + 0.2 * trim);
        shade(box(0.43, 0.72, 0.8), 0.4);
    } else {
        if (choices.z == rusticated) {
            pixel = mix(wall, trim, 0.8) * 0.93;
            shade(stripes(at.y, 0.115, 0.014), 0.3);
        }
        if (choices.z != 0 && has_door)
            paint_door(0.17, 0.64);
        else
            paint_window(choices.y == colonial || choices.y == balconied || choices.y == loggia ? casement : choices.y);
        if (choices.z == 0 || !has_door) shade(at.y - 0.13, 0.18);
    }
    if (has(string_courses) || choices.z == arcade || choices.z == rusticated) fill(0.95 - at.y, trim);
    pixel *= 0.8 + 0.2 * smoothstep(0.0, 0.35, at.y);  // the street hides some of the sky
}

void paint_shop_window() {
    bool is_door = mod(bay.x, 2.0) == 1.0 && at.x > 0.08;
    pixel = joinery;
    float pane = box(0.46, is_door ? 0.1 : 0.22, 0.95);
    fill(pane, glass(1.7, -0.2));
    float ware = hash(floor(vec2(at.x * 7.0 + 0.5, at.y * 4.0)) + bay.x * 9.0);
    if (!is_door)
        fill(max(box(0.36, 0.25, 0.75), max(stripes(at.x, 1.0 / 7.0, 0.1), mod(at.y, 0.25) - 0.06 - 0.1 * ware)),
             0.45 * mix(wall, trim, fract(9.0 * ware)) + 0.6 * glass(1.7, -0.2));
    if (mod(bay.x, 2.0) == 1.0) fill(abs(at.x - 0.08) - 0.022, joinery);
    fill(abs(at.y - 0.8) - 0.01, joinery);
    shade(0.88 - at.y, 0.3);
}

void main() {
    vec2 on_wall = vec2(4.0 * uv.x, storey + uv.y);
    texel = dFdx(on_wall.x);
    bay = floor(on_wall);
    at = fract(on_wall) - vec2(0.5, 0.0);
    luck = hash(bay + float(layer) * 7.0);

    paint_masonry(on_wall);
    if (layer == shop) paint_shop_window();
    if (layer == dormers) {
        fill(arch(0.2, 0.15, 0.8, 0.35), trim);
        fill(max(box(0.14, 0.21, 0.66), 0.008 - abs(at.x)), glass(0.2, 0.66));
    }
    if (choices.z >= 0) paint_ground_floor();
    else if (choices.y >= 0) paint_storey();
}
