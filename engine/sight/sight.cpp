#include "sight.hpp"

namespace malecon {

Sight::Sight(const Grid& grid)
    : grid_(grid), visible_(grid), before_(grid), lately_(grid), earlier_(grid) {
    swept_.reserve(grid.cell_count());
}

void Sight::aim(std::span<const View> views, Tick now) {
    find_frustums(views, now);
    is_mapped_ = false;
    // An occasional sweep keeps the memory fit for the moment when relocation is switched on.
    constexpr Tick glance_interval = 15;
    if (now % glance_interval == 0) sweep_into(lately_, nullptr);
}

void Sight::map(std::span<const View> views, Tick now, const PatchSet* unoccluded) {
    find_frustums(views, now);
    is_mapped_ = true;
    sweep_into(visible_, unoccluded);
    for (const Cell cell : visible_.cells()) lately_.add(cell, visible_.at(cell));
}

bool Sight::may_have_seen(const Rect& rect) const {
    const PatchRect patches = PatchRect::fine(grid_, rect);
    return lately_.touches(patches) || earlier_.touches(patches) || may_see(rect);
}

void Sight::find_frustums(std::span<const View> views, Tick now) {
    has_looked_ = !frustums_.empty();
    was_mapped_ = is_mapped_;
    std::swap(visible_, before_);
    visible_.clear();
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

void Sight::sweep_into(PatchSet& patches, const PatchSet* unoccluded) {
    for (const GroundFrustum& frustum : frustums_) {
        swept_.clear();
        sweep(grid_, frustum, swept_);
        for (const Cell cell : swept_) {
            const PatchMask open = unoccluded != nullptr ? unoccluded->at(cell) : all_patches;
            if (open != 0) patches.add(cell, open & mask_of(frustum, grid_.rect_of(cell)));
        }
    }
}

}  // namespace malecon
