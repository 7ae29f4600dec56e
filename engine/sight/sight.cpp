#include "sight.hpp"

#include <algorithm>

namespace malecon {

Sight::Sight(const Grid& grid)
    : grid_(grid), visible_(grid), before_(grid), lately_(grid), earlier_(grid) {
    swept_.reserve(grid.cell_count());
}

void Sight::aim(std::span<const View> views, Tick now) {
    find_frustums(views, now);
    if (is_mapped_) visible_.clear();
    is_mapped_ = false;
    unoccluded_ = nullptr;
    // An occasional sweep keeps the memory fit for the moment when relocation is switched on.
    constexpr Tick glance_interval = 15;
    if (now % glance_interval == 0) sweep_into(lately_, frustums_);
}

void Sight::map(std::span<const View> views, Tick now, const PatchSet* unoccluded) {
    find_frustums(views, now);
    has_swept_ = !is_still_mapped(unoccluded);
    is_mapped_ = true;
    if (has_swept_) {
        unoccluded_ = unoccluded;
        unoccluded_edition_ = unoccluded != nullptr ? unoccluded->edition() : 0;
        wider_.resize(views.size());
        for (std::size_t i = 0; i < views.size(); ++i) wider_[i].aim(views[i], spare);
        std::swap(visible_, before_);
        visible_.clear();
        sweep_into(visible_, wider_);
    }
    if (has_swept_ || now % memory == 0) lately_.add(visible_);
}

bool Sight::is_still_mapped(const PatchSet* unoccluded) const {
    return is_mapped_ && unoccluded == unoccluded_ &&
           (unoccluded == nullptr || unoccluded->edition() == unoccluded_edition_) &&
           std::ranges::equal(wider_, frustums_, &GroundFrustum::holds);
}

bool Sight::may_have_seen(const Rect& rect) const {
    const PatchRect patches = PatchRect::fine(grid_, rect);
    return lately_.touches(patches) || earlier_.touches(patches) || may_see(rect) || senses(rect);
}

void Sight::sense_from(std::span<const glm::vec2> places, float range) {
    sensors_.assign(places.begin(), range > 0 ? places.end() : places.begin());
    sensor_range_ = range;
}

bool Sight::senses(const Rect& rect) const {
    return std::ranges::any_of(
        sensors_, [&](glm::vec2 place) { return rect.distance_to(place) < sensor_range_; });
}

void Sight::find_frustums(std::span<const View> views, Tick now) {
    has_looked_ = !frustums_.empty();
    was_mapped_ = is_mapped_;
    if (now % memory == 0) {
        std::swap(lately_, earlier_);
        lately_.clear();
    }
    frustums_.resize(views.size());
    bounds_ = {};
    for (std::size_t i = 0; i < views.size(); ++i) {
        frustums_[i].aim(views[i]);
        bounds_.add(frustums_[i].bounds());
    }
}

void Sight::sweep_into(PatchSet& patches, std::span<const GroundFrustum> frustums) {
    for (const GroundFrustum& frustum : frustums) {
        swept_.clear();
        sweep(grid_, frustum, swept_);
        for (const Cell cell : swept_) {
            const PatchMask open = unoccluded_ != nullptr ? unoccluded_->at(cell) : all_patches;
            if (open != 0) patches.add(cell, open & mask_of(frustum, grid_.rect_of(cell)));
        }
    }
}

}  // namespace malecon
