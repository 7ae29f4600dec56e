// Part of paint_facades.frag: what walls and roofs are made of.

// Blocks in a running bond, so many to a bay and to a storey. Returns the distance to a joint.
float lay_blocks(vec2 on_wall, vec2 count, float mottling) {
    vec2 place = on_wall * count;
    place.x += 0.5 * floor(place.y);
    pixel *= 1.0 + mottling * (hash(mod(floor(place), count * vec2(4.0, 2.0))) - 0.5);
    return min(stripes(place.x, 1.0, 0.0) / count.x, stripes(place.y, 1.0, 0.0) / count.y);
}

void paint_masonry(vec2 on_wall) {
    int masonry = choices.x;
    pixel = wall;
    if (masonry == brick) {
        float joint = lay_blocks(on_wall, vec2(9.0, 24.0), 0.2);
        pixel = mix(pixel, 0.6 * wall + 0.28 * trim, 0.8 * cover(joint - 0.003));
    } else if (masonry == stone) {
        shade(lay_blocks(on_wall, vec2(3.0, 6.0), 0.1) - 0.004, 0.17);
    } else if (masonry == tiles) {
        vec2 in_tile = abs(fract(on_wall * vec2(9.0, 10.0)) - 0.5);
        pixel = mix(wall, trim, 0.6 * smoothstep(0.2, 0.08, abs(in_tile.x + in_tile.y - 0.42)));
    } else if (masonry == planks) {
        pixel *= 0.96 + 0.08 * hash(vec2(floor(at.y * 15.0)));
        shade(stripes(at.y, 1.0 / 15.0, 0.01), 0.25);
    } else if (masonry == concrete) {
        pixel *= 0.98 + 0.04 * luck - 0.1 * at.y * at.y * hash(vec2(floor(on_wall.x * 14.0)));  // rain has streaked it
        shade(min(0.5 - abs(at.x), at.y) - 0.004, 0.16);
    } else if (masonry == metal) {
        pixel *= 0.94 + 0.09 * cos(radians(360.0) * at.x * 12.0);
    } else if (masonry == timber_frame) {
        float brace = mod(bay.x, 2.0) == 0.0 ? abs(0.5 - abs(at.x) - 0.22 * at.y) : abs(abs(at.x) * 0.56 - at.y);
        fill(min(min(0.5 - abs(at.x), abs(abs(at.x) - 0.25)), min(min(at.y, 0.98 - at.y), min(abs(at.y - 0.28), brace))) - 0.02, 0.8 * joinery);
    } else if (masonry == glazed) {
        pixel = 0.5 * wall + vec4(0.0, 0.0, 0.0, 0.42 + 0.08 * luck);
        shade(min(0.5 - abs(at.x), at.y) - 0.012, 0.3);
    } else if (masonry == roof_tiles) {
        lay_blocks(on_wall, vec2(10.0, 8.0), 0.14);
        pixel *= (1.07 - 0.16 * fract(at.y * 8.0)) * (1.0 + 0.05 * cos(radians(360.0) * at.x * 10.0));
    }
}
