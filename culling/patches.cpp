#include <malecon/culling/patches.hpp>

#include <algorithm>
#include <atomic>
#include <cstdlib>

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
        // From `calloc`, so that only the parts of a large city that are visited take memory.
        level.masks.reset(static_cast<PatchMask*>(
            std::calloc(level_grid.cell_count() + 1, sizeof(PatchMask))));  // NOLINT
        if (!level.masks) throw std::bad_alloc();
        level.cells.reserve(level_grid.cell_count());
        level_grid.cell_size *= patches_per_side;
        level_grid.size = (level_grid.size + patches_per_side - 1) / patches_per_side;
    }
}

void PatchSet::Free::operator()(PatchMask* masks) const { std::free(masks); }  // NOLINT

void PatchSet::clear() {
    static std::atomic<std::uint64_t> editions = 0;  // of all sets, since they may be swapped
    edition_ = ++editions;
    for (Level& level : levels_) {
        for (const Cell cell : level.cells) level.masks[level.grid.index_of(cell)] = 0;
        level.cells.clear();
    }
}

void PatchSet::list(Cell cell) {
    levels_[0].cells.push_back(cell);
    for (Level& level : std::span(levels_).subspan(1)) {
        const PatchMask mask = PatchMask{1} << (patches_per_side * (cell.y & 7) + (cell.x & 7));
        cell >>= 3;
        PatchMask& held = level.masks[level.grid.index_of(cell)];
        const bool is_listed = held != 0;
        held |= mask;
        if (is_listed) return;
        level.cells.push_back(cell);
    }
}

void PatchSet::add(const PatchRect& patches) {
    patches.cells().for_each([&](Cell cell) { add(cell, patches.mask_in(cell)); });
}

void PatchSet::add(const PatchSet& other) {
    for (const Cell cell : other.cells()) add(cell, other.at(cell));
}

}  // namespace malecon
