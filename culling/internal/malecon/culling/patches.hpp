// Sets of places on the ground, as bits. Each grid cell is 8 by 8 patches, so one AND compares two
// sets over a whole cell. A cell is in turn one patch of the next, coarser level.
#pragma once

#include <malecon/culling/grid.hpp>

#include <memory>

namespace malecon {

/// Bit `8 * row + column` stands for a patch of one cell.
using PatchMask = std::uint64_t;

constexpr int patches_per_side = 8;
constexpr int patch_levels = 4;
constexpr PatchMask all_patches = ~PatchMask{0};

/// The patches of one cell from `first` to `last`, both included.
inline PatchMask mask_of(Cell first, Cell last) {
    constexpr PatchMask first_column = 0x0101'0101'0101'0101;
    const PatchMask row = (PatchMask{0xff} >> (7 - last.x + first.x)) << first.x;
    const PatchMask rows = (all_patches >> (8 * (7 - last.y + first.y))) << (8 * first.y);
    return row * first_column & rows;
}

/// The patches of the cell at `square` that `frustum` may touch.
PatchMask mask_of(const GroundFrustum& frustum, const Rect& square);

/// Calls `visit(rect)` for each run of patches along a row of the cell at `square`.
template <class Visit>
void for_each_run(PatchMask mask, const Rect& square, Visit visit) {
    const glm::vec2 patch = square.size() / static_cast<float>(patches_per_side);
    for (int y = 0; y < patches_per_side; ++y, mask >>= patches_per_side)
        for (int x = 0; x < patches_per_side; ++x) {
            const int start = x;
            while (x < patches_per_side && (mask >> x & 1) != 0) ++x;
            if (x > start)
                visit(Rect{square.min + glm::vec2(start, y) * patch,
                           square.min + glm::vec2(x, y + 1) * patch});
        }
}

/// A rectangle rounded outward to the patches of one level.
struct PatchRect {
    Cell first{};
    Cell last{};
    int level = 0;

    bool operator==(const PatchRect&) const = default;

    /// At the finest level. What lies beyond the grid counts as its edge.
    static PatchRect fine(const Grid& grid, const Rect& rect) {
        const float scale = patches_per_side / grid.cell_size;
        const glm::vec2 limit = grid.size * patches_per_side - 1;
        const auto patch_at = [&](glm::vec2 point) {
            return Cell(glm::clamp((point - grid.origin) * scale, glm::vec2(0), limit));
        };
        return {patch_at(rect.min), patch_at(rect.max), 0};
    }

    /// At the finest level at which it spans no more than three cells each way.
    static PatchRect covering(const Grid& grid, const Rect& rect) {
        PatchRect patches = fine(grid, rect);
        const auto too_wide = [&] {
            const Cell span = patches.last - patches.first;
            return glm::max(span.x, span.y) > 2 * patches_per_side;
        };
        while (too_wide() && patches.level + 1 < patch_levels) patches = patches.coarser();
        return patches;
    }

    Rect rect_in(const Grid& grid) const {
        const float patch = grid.cell_size / patches_per_side * static_cast<float>(1 << 3 * level);
        return {grid.origin + glm::vec2(first) * patch, grid.origin + glm::vec2(last + 1) * patch};
    }
    PatchRect coarser() const { return {first >> 3, last >> 3, level + 1}; }
    CellRange cells() const { return {first >> 3, last >> 3}; }
    PatchMask mask_in(Cell cell) const {
        const Cell corner = cell * patches_per_side;
        return mask_of(glm::max(first - corner, 0), glm::min(last - corner, patches_per_side - 1));
    }
};

/// A set of patches that also knows, at each coarser level, which patches hold any of them.
class PatchSet {
public:
    explicit PatchSet(const Grid& grid);

    /// Takes time in step with what the set holds, not with the grid.
    void clear();
    /// These add patches of the finest level.
    void add(Cell cell, PatchMask mask) {
        PatchMask& held = levels_[0].masks[levels_[0].grid.index_of(cell)];
        if (held == 0 && mask != 0) list(cell);
        held |= mask;
    }
    void add(const PatchRect& patches);
    void add(const PatchSet& other);
    /// Differs after each `clear`, so whoever fills a set only then can tell that it has changed.
    std::uint64_t edition() const { return edition_; }

    /// The cells that hold any patch, in the order in which they were added.
    std::span<const Cell> cells(int level = 0) const { return levels_[level].cells; }
    PatchMask at(Cell cell, int level = 0) const {
        return levels_[level].masks[levels_[level].grid.index_of(cell)];
    }

    bool touches(const PatchRect& patches) const {
        const CellRange range = patches.cells();
        for (Cell cell = range.first; cell.y <= range.last.y; ++cell.y)
            for (cell.x = range.first.x; cell.x <= range.last.x; ++cell.x) {
                const PatchMask held = at(cell, patches.level);
                if (held != 0 && (held & patches.mask_in(cell)) != 0) return true;
            }
        return false;
    }

private:
    struct Free {
        void operator()(PatchMask* masks) const;
    };
    struct Level {
        Grid grid;
        std::unique_ptr<PatchMask[], Free> masks;  // NOLINT(*-avoid-c-arrays)
        std::vector<Cell> cells;
    };

    /// For a cell of the finest level that is about to get its first patches.
    void list(Cell cell);

    std::uint64_t edition_ = 0;
    std::array<Level, patch_levels> levels_;
};

}  // namespace malecon
