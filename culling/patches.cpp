#include <malecon/culling/patches.hpp>

#include <algorithm>

namespace malecon {

PatchMask mask_of(const GroundFrustum& frustum, const Rect& square) {
    const float patch = square.size().x / patches_per_side;
    PatchMask mask = all_patches;
    for (const HalfPlane& side : frustum.sides()) {
        // How much farther outside the next patch lies, counting from the innermost corner.
        const glm::vec2 step = glm::abs(side.normal) * patch;
        const float room = -side.gap_to(square);
        if (room >= (step.x + step.y) * (patches_per_side - 1)) continue;
        PatchMask inside = 0;
        for (int i = 0; i < patches_per_side; ++i) {
            const float left = room - step.y * static_cast<float>(i);
            if (left < 0) break;
            const int outside =
                left >= step.x * (patches_per_side - 1) ? 0 : 7 - static_cast<int>(left / step.x);
            const PatchMask row = side.normal.x >= 0 ? 0xff >> outside : 0xff << outside & 0xff;
            inside |= row << patches_per_side * (side.normal.y >= 0 ? i : 7 - i);
        }
        mask &= inside;
    }
    return mask;
}

PatchSet::PatchSet(const Grid& grid) {
    Grid level_grid = grid;
    for (Level& level : levels_) {
        level.grid = level_grid;
        level.masks.resize(level_grid.cell_count());
        level.cells.reserve(level_grid.cell_count());
        level_grid.cell_size *= patches_per_side;
        level_grid.size = (level_grid.size + patches_per_side - 1) / patches_per_side;
    }
}

void PatchSet::clear() {
    for (Level& level : levels_) {
        for (const Cell cell : level.cells) level.masks[level.grid.index_of(cell)] = 0;
        level.cells.clear();
    }
}

void PatchSet::add(Cell cell, PatchMask mask) {
    if (mask == 0) return;
    for (Level& level : levels_) {
        PatchMask& held = level.masks[level.grid.index_of(cell)];
        const bool known_above = held != 0;
        held |= mask;
        if (known_above) return;
        level.cells.push_back(cell);
        mask = mask_of(cell & 7, cell & 7);
        cell >>= 3;
    }
}

}  // namespace malecon
