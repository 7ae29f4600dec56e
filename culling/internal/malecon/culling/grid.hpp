// The regular grid (RG, §2.2), its sweep (§2.3), and an index of still things on it.
#pragma once

#include <glm/vector_relational.hpp>
#include <malecon/culling/ground_frustum.hpp>

#include <algorithm>
#include <cstdint>

namespace malecon {

/// A column and a row.
using Cell = glm::ivec2;

/// The cells from `first` to `last`, both included.
struct CellRange {
    Cell first;
    Cell last;

    template <class Visit>
    void for_each(Visit visit) const {
        for (int y = first.y; y <= last.y; ++y)
            for (int x = first.x; x <= last.x; ++x) visit(Cell{x, y});
    }
};

struct Grid {
    glm::vec2 origin{};
    float cell_size = 1;
    Cell size{};

    /// The smallest grid that holds `area`, with its lines at multiples of `cell_size`.
    static Grid covering(const Rect& area, float cell_size);

    /// May lie outside the grid.
    Cell cell_at(glm::vec2 point) const {
        // As `floor`, which is slow on a processor that is not known to have an instruction for it.
        const glm::vec2 place = (point - origin) / cell_size;
        const Cell truncated = place;
        return truncated - Cell(glm::lessThan(place, glm::vec2(truncated)));
    }
    /// The cells of the grid that `rect` touches.
    CellRange cells_in(const Rect& rect) const {
        return {glm::max(cell_at(rect.min), 0), glm::min(cell_at(rect.max), size - 1)};
    }
    bool contains(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
    }
    Rect rect_of(Cell cell) const {
        return {origin + glm::vec2(cell) * cell_size, origin + glm::vec2(cell + 1) * cell_size};
    }
    Rect bounds() const { return {origin, origin + glm::vec2(size) * cell_size}; }

    std::size_t cell_count() const { return static_cast<std::size_t>(size.x) * size.y; }
    std::size_t index_of(Cell cell) const {
        return static_cast<std::size_t>(cell.y) * size.x + cell.x;
    }
};

/// Appends every cell that `frustum` touches, once: seed cells along the line of sight from the eye
/// outward, each followed by the cells to either side of it.
void sweep(const Grid& grid, const GroundFrustum& frustum, std::vector<Cell>& cells);

/// Finds rectangles by place. Items are numbered in the order given.
class RectIndex {
public:
    RectIndex() = default;
    RectIndex(const Grid& grid, std::vector<Rect> items);
    template <class Items, class BoundsOf>
    static RectIndex of(const Grid& grid, const Items& items, BoundsOf bounds_of_item) {
        std::vector<Rect> rects(items.size());
        std::ranges::transform(items, rects.begin(), bounds_of_item);
        return {grid, std::move(rects)};
    }

    const Rect& rect(std::uint32_t item) const { return rects_[item]; }
    std::span<const std::uint32_t> in_cell(Cell cell) const {
        if (items_.empty()) return {};
        const std::size_t index = grid_.index_of(cell);
        return std::span(items_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
    }

    /// Calls `visit(item)` once for each item that overlaps `area` within the grid.
    template <class Visit>
    void for_each_in(const Rect& area, Visit visit) const {
        const CellRange range = grid_.cells_in(area);
        range.for_each([&](Cell cell) {
            for (const std::uint32_t item : in_cell(cell))
                if (rects_[item].overlaps(area) &&
                    glm::max(grid_.cell_at(rects_[item].min), range.first) == cell)
                    visit(item);
        });
    }

private:
    Grid grid_;
    std::vector<Rect> rects_;
    std::vector<std::uint32_t> starts_;  // for each cell, where its items begin in `items_`
    std::vector<std::uint32_t> items_;
};

}  // namespace malecon
