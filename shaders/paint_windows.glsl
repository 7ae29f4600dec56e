// Part of paint_facades.frag: windows, and what goes round them.

void paint_railing(float half_width, float top) {
    fill(max(box(half_width, 0.08, top), stripes(at.x, 0.05, 0.013)), iron);
    fill(box(half_width, top - 0.01, top + 0.01), iron);
}

void paint_balcony(float half_width) {
    shade(box(half_width, -0.1, 0.05), 0.3);
    fill(box(half_width, 0.045, 0.09), trim);
    paint_railing(half_width, 0.33);
}

// A framed opening with so many panes across and up, and with the design's ornaments.
void paint_opening(float half_width, float bottom, float top, vec2 panes, vec4 frame) {
    float opening = box(half_width, bottom, top);
    if (has(surrounds)) fill(opening - 0.055, trim * (0.9 + 0.08 * hash(floor(at * 7.0))));
    if (has(pediments)) {
        float gable = bay.y == 1.0 ? 0.35 * (half_width + 0.08 - abs(at.x)) : 0.0;
        shade(box(half_width + 0.06, top + 0.03, top + 0.07), 0.25);
        fill(box(half_width + 0.08, top + 0.06, top + 0.09 + gable), trim);
    }
    fill(opening, frame);
    fill(opening + 0.018, glass(bottom, top));
    if (luck > 0.7) fill(max(opening + 0.018, mix(top, bottom, 1.8 * (luck - 0.6)) - at.y), 0.6 * trim + 0.5 * glass(bottom, top));
    vec2 pane = vec2(2.0 * half_width, top - bottom) / panes;
    fill(max(opening, min(stripes(at.x + half_width, pane.x, 0.013), stripes(at.y - bottom, pane.y, 0.013))), frame);
    shade(max(opening, top - 0.04 - at.y), 0.35);
    if (bottom < 0.15) return;
    shade(box(half_width + 0.03, bottom - 0.065, bottom), 0.25);
    fill(box(half_width + 0.04, bottom - 0.035, bottom), trim);
}

void paint_shutters(float inner, float outer, float bottom, float top) {
    float leaves = max(box(outer, bottom, top), inner - abs(at.x));
    fill(leaves, joinery);
    shade(max(leaves + 0.015, stripes(at.y, 0.035, 0.012)), 0.3);
}

// A tall one of a church or a hall. `rise` is the height of its head, over its half width.
void paint_hall_window(float half_width, float bottom, float top, float rise, bool is_pointed) {
    float spring = top - rise * half_width;
    float opening = is_pointed ? max(length(vec2(abs(at.x) + half_width, max(at.y - spring, 0.0) * 1.73 / rise)) - 2.0 * half_width, bottom - at.y)
                               : arch(half_width, bottom, top, rise);
    fill(opening - 0.045, trim);
    fill(opening, 0.75 * glass(bottom, top) + (is_pointed ? 0.35 * hash(floor(at * vec2(16.0, 30.0))) * joinery : vec4(0.0)));
    fill(max(opening, min(stripes(at.x, half_width * (is_pointed ? 1.0 : 0.67), 0.016), stripes(at.y - spring, 0.15, 0.007))), 0.7 * trim);
}

void paint_window(int kind) {
    if (kind == sash) {
        if (!has(surrounds)) fill(box(0.19 + 0.4 * (at.y - 0.8), 0.8, 0.875), mix(wall, trim, 0.25) * 0.92);
        paint_opening(0.175, 0.24, 0.8, vec2(3.0, 4.0), trim);
    } else if (kind == casement) {
        paint_opening(0.2, 0.27, 0.78, vec2(2.0, 1.4), trim);
    } else if (kind == shuttered) {
        paint_opening(0.15, 0.22, 0.79, vec2(2.0, 3.0), trim);
        if (luck < 0.25) paint_shutters(0.004, 0.15, 0.22, 0.79);
        else paint_shutters(0.16, 0.31, 0.22, 0.79);
    } else if (kind == balconied) {
        paint_opening(0.2, 0.09, 0.82, vec2(2.0, 1.3), mix(trim, joinery, 0.6));
        paint_balcony(mod(bay.y, 2.0) == 1.0 ? 0.6 : 0.31);
    } else if (kind == colonial) {
        float opening = arch(0.17, 0.1, 0.86, 0.8);
        fill(opening - 0.045, trim);
        fill(opening, glass(0.1, 0.86));
        paint_shutters(luck < 0.45 ? 0.006 : 0.085, 0.17, 0.1, 0.68);
        fill(max(opening + 0.012, 0.71 - at.y), mix(wall, joinery, step(0.0, stripes(atan(at.x, at.y - 0.7), 1.2, 0.6))));
        paint_balcony(0.3);
    } else if (kind == loggia) {
        fill(box(0.46, 0.1, 0.93), wall * (0.74 - 0.3 * at.y));
        fill(max(box(0.33, 0.1, 0.78), 0.008 - abs(at.x)), glass(0.0, 1.0));
        float blind = box(0.44, 0.6 + 0.2 * fract(9.0 * luck), 0.93);
        if (luck > 0.45) fill(blind, mix(joinery, trim, 0.5 * cover(stripes(at.x, 0.11, 0.05))) * (0.75 + 0.25 * at.y));
        pixel = mix(pixel, 0.7 * trim + 0.5 * glass(0.0, 0.4), 0.5 * cover(box(0.6, 0.1, 0.37)));
        fill(min(box(0.6, -1.0, 0.13), box(0.6, 0.36, 0.38)), trim);
    } else if (kind == paired) {
        float middle = at.x;
        at.x = abs(at.x) - 0.18;
        shade(box(0.13, -1.0, 2.0), 0.14);
        paint_opening(0.13, 0.26, 0.78, vec2(1.0, 2.0), 0.75 * joinery);
        at.x = middle;
    } else if (kind == ribbon) {
        float opening = box(0.6, 0.33, 0.82);
        fill(opening, glass(0.2, 0.82));
        fill(max(opening, stripes(at.x, 0.25, 0.016)), mix(trim, joinery, 0.5));
        shade(max(opening, 0.75 - at.y), 0.4);
    } else if (kind == curtain) {
        pixel = 0.38 * wall + vec4(0.0, 0.0, 0.0, 0.44 + 0.14 * luck + 0.1 * at.y);
        fill(at.y - 0.22, 0.62 * wall + vec4(0.0, 0.0, 0.0, 0.12));
        fill(min(stripes(at.x, 0.5, 0.024), abs(at.y - 0.22) - 0.007), 0.5 * trim + 0.2 * wall);
    } else if (kind == lancet) {
        paint_hall_window(0.17, 0.25, 0.88, 0.9, true);
    } else if (kind == arched) {
        paint_hall_window(0.24, 0.22, 0.84, 0.55, false);
    } else if (kind == louvred) {
        float opening = box(0.36, 0.33, 0.74);
        fill(opening, joinery * 0.7);
        fill(max(opening + 0.018, -stripes(at.x + 0.12, 0.24, 0.025)), glass(0.3, 0.8));
        shade(max(opening, stripes(at.y, 0.05, 0.014)), 0.35);
        shade(box(0.6, 0.66, 0.8), 0.3);
        fill(box(0.6, 0.8, 0.86), trim);
        if (luck < 0.5) paint_balcony(0.6);
    } else if (kind == paned) {
        paint_opening(0.35, 0.27, 0.82, vec2(4.0, 3.0), mix(trim, joinery, 0.3));
    } else if (mod(bay.x, 2.0) == 0.0) {
        paint_opening(0.16, 0.5, 0.75, vec2(2.0, 1.0), trim);
    }
}

void paint_fire_escape() {
    float across = bay.x + at.x - 1.5;  // from between the second bay and the third
    if (abs(across) > 0.8) return;
    float stair = abs(0.16 + (across + 0.45) * 1.05 - at.y);
    shade(abs(at.y - 0.08) - 0.06, 0.3);
    fill(min(min(abs(at.y - 0.16) - 0.02, abs(at.y - 0.42) - 0.008), max(abs(at.y - 0.29) - 0.13, stripes(across, 0.08, 0.012))), iron);
    fill(max(abs(across) - 0.5, min(stair - 0.03, abs(stair - 0.13) - 0.008)), iron);
    fill(max(0.16 - at.y > 0.0 ? abs(at.y + 0.84 - (across + 0.45) * 1.05) - 0.03 : 1.0, abs(across) - 0.5), iron);
}

void paint_storey() {
    if (has(string_courses)) {
        shade(box(0.6, 0.975, 1.1), 0.15);
        fill(at.y - 0.035, mix(wall, trim, 0.8));
    }
    if (has(pilasters)) {
        shade(0.4 - abs(at.x), 0.14);
        fill(0.42 - abs(at.x), mix(wall, trim, 0.7));
    }
    paint_window(choices.y);
    if (has(air_conditioners) && fract(17.0 * luck) < 0.35) {
        fill(box_at(0.24, 0.11, 0.08, 0.24), 0.88 * trim);
        fill(length(at - vec2(0.27, 0.16)) - 0.05, 0.4 * trim);
    }
    if (has(fire_escapes)) paint_fire_escape();
}
