#include <malecon/culling/grid.hpp>

#include <numeric>

namespace malecon {

Grid Grid::covering(const Rect& area, float cell_size) {
    Grid grid{.origin = glm::floor(area.min / cell_size) * cell_size, .cell_size = cell_size};
    grid.size = grid.cell_at(area.max) + 1;
    return grid;
}

RectIndex::RectIndex(const Grid& grid, std::vector<Rect> items) : rects_(std::move(items)) {
    if (rects_.empty()) return;
    grid_ = grid;
    starts_.resize(grid.cell_count() + 1);
    for (const Rect& rect : rects_)
        grid_.cells_in(rect).for_each([&](Cell cell) { ++starts_[grid_.index_of(cell)]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    for (auto item = static_cast<std::uint32_t>(rects_.size()); item-- > 0;)
        grid_.cells_in(rects_[item]).for_each([&](Cell cell) {
            items_[--starts_[grid_.index_of(cell)]] = item;
        });
}

}  // namespace malecon
