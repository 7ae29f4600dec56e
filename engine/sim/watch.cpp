#include "watch.hpp"

#include <bit>
#include <utility>

namespace malecon {

PatchRect bounds_of(Cell cell, PatchMask mask, int level) {
    PatchMask rows = mask;
    for (const int shift : {32, 16, 8}) rows |= rows >> shift;
    const auto columns = static_cast<std::uint8_t>(rows);
    const Cell first{std::countr_zero(columns), std::countr_zero(mask) / patches_per_side};
    const Cell last{7 - std::countl_zero(columns), 7 - std::countl_zero(mask) / patches_per_side};
    return {cell * patches_per_side + first, cell * patches_per_side + last, level};
}

void Watch::cover(const PatchSet* patches, float margin, std::span<const glm::vec2> places,
                  float reach) {
    const Source source{patches, patches != nullptr ? patches->edition() : 0, margin};
    has_changed_ = source != source_ || places.size() != near_.size();
    near_.resize(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        const PatchRect near = PatchRect::fine(grid_, Rect::around(places[i], reach));
        if (std::exchange(near_[i], near) != near) has_changed_ = true;
    }
    if (!has_changed_) return;

    const bool is_spread = patches != nullptr && margin > 0;
    if (is_spread && source != source_) spread(*patches, margin);
    source_ = source;
    std::swap(ground_, before_);
    ground_.clear();
    if (patches != nullptr) ground_.add(is_spread ? around_ : *patches);
    for (const PatchRect& near : near_) ground_.add(near);
}

void Watch::spread(const PatchSet& patches, float margin) {
    const int reach = static_cast<int>(std::ceil(margin / grid_.cell_size * patches_per_side));
    around_.clear();
    for (const Cell cell : patches.cells()) {
        const PatchRect held = bounds_of(cell, patches.at(cell));
        around_.add({glm::max(held.first - reach, 0),
                     glm::min(held.last + reach, grid_.size * patches_per_side - 1)});
    }
}

}  // namespace malecon
