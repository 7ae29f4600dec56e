#include "occlusion.hpp"

#include <algorithm>
#include <utility>

#include "baking.hpp"

namespace malecon {

Occlusion::Occlusion(const City& city, PvsMethod method, float range, Foresee foresee)
    : city_(city), range_(range), foresee_(std::move(foresee)), ground_(city.grid) {
    constexpr std::size_t most_cells = 64;
    for (auto* cells : {&cells_, &wanted_}) cells->reserve(most_cells);
    for (auto* objects : {&objects_, &merged_}) objects->reserve(city.objects.size());
    use(method);
}

void Occlusion::use(PvsMethod method) {
    method_ = method;
    pvs_.emplace(city_.pvs_scene.eye_grid(), [this, method](Cell cell) {
        PvsCell baked = city_.known_cells->get(
            cell, method, range_, [&] { return pvs_cell(city_, cell, method, range_); });
        for (const PvsCell::Ground& ground : baked.ground) {
            // So that no tick has to fuse the blocks that its lookout needs.
            if (method == PvsMethod::fused)
                city_.pvs_scene.cover_of(city_.pvs_scene.tile(ground.cell));
            foresee_(city_.grid.rect_of(ground.cell));
        }
        return baked;
    });
    cells_.clear();
}

void Occlusion::follow(std::span<const View> before, std::span<const View> views) {
    const auto previous = [&](std::size_t i) {
        return i < before.size() && can_blend(before[i], views[i]) ? before[i] : views[i];
    };
    wanted_.clear();
    for (std::size_t i = 0; i < views.size(); ++i)
        if (!add_cells(previous(i), views[i])) {
            cells_.clear();
            return;
        }
    if (wanted_ == cells_) return;
    cells_.swap(wanted_);
    merge_cells();
    prefetch(before.empty() ? views.front() : before.front(), views.front());
}

bool Occlusion::add_cells(const View& before, const View& view) {
    const std::optional<Cell> from = city_.pvs_scene.cell_of(before.eye);
    const std::optional<Cell> to = city_.pvs_scene.cell_of(view.eye);
    if (!from || !to || view.range > range_ || is_in_building(city_, view.eye)) return false;
    CellRange{glm::min(*from, *to), glm::max(*from, *to)}.for_each([&](Cell cell) {
        if (std::ranges::find(wanted_, cell) == wanted_.end()) wanted_.push_back(cell);
    });
    return true;
}

void Occlusion::merge_cells() {
    ground_.clear();
    objects_.clear();
    for (const Cell cell : cells_) {
        const std::shared_ptr<const PvsCell> baked = pvs_->get(cell);
        for (const PvsCell::Ground& ground : baked->ground)
            ground_.add(ground.cell, ground.patches);
        merged_.clear();
        std::ranges::set_union(objects_, baked->objects, std::back_inserter(merged_));
        objects_.swap(merged_);
    }
}

/// Straight ahead first, then all around, then ahead and to the sides.
void Occlusion::prefetch(const View& before, const View& view) {
    constexpr int steps_ahead = 8;
    const Grid& eyes = city_.pvs_scene.eye_grid();
    const glm::vec2 moved = view.eye - before.eye;
    const glm::vec2 step = moved == glm::vec2() ? glm::vec2(view.forward) : moved;
    const glm::vec2 stride =
        step == glm::vec2() ? step : glm::normalize(step) * pvs_cell_size / 2.0f;
    const auto ahead = [&](int steps) {
        return eyes.cell_at(glm::vec2(view.eye) + stride * static_cast<float>(steps));
    };

    wanted_.clear();
    for (int steps = 1; steps <= steps_ahead; ++steps) wanted_.push_back(ahead(steps));
    for (const Cell middle : {ahead(0), ahead(2)})
        CellRange{middle - 1, middle + 1}.for_each([&](Cell cell) { wanted_.push_back(cell); });
    pvs_->prefetch(wanted_);
}

std::optional<float> Occlusion::buildings_hidden_from(const View& view) {
    const std::optional<Cell> cell = city_.pvs_scene.cell_of(view.eye);
    const std::shared_ptr<const PvsCell> baked =
        cell && !is_in_building(city_, view.eye) ? pvs_->get(*cell) : nullptr;
    int in_range = 0;
    int hidden = 0;
    const float range = std::min(view.range, range_);
    city_.building_index.for_each_in(Rect::around(view.eye, range), [&](std::uint32_t index) {
        if (!city_.buildings[index].is_counted ||
            glm::distance(city_.building_index.rect(index).centre(), glm::vec2(view.eye)) > range)
            return;
        ++in_range;
        if (baked && !std::ranges::binary_search(baked->objects, ObjectId{index})) ++hidden;
    });
    if (in_range == 0) return std::nullopt;
    return static_cast<float>(hidden) / static_cast<float>(in_range);
}

}  // namespace malecon
