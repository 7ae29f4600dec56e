#include "watch.hpp"

#include <bit>

namespace malecon {

PatchRect bounds_of(Cell cell, PatchMask mask, int level) {
    PatchMask rows = mask;
    for (const int shift : {32, 16, 8}) rows |= rows >> shift;
    const auto columns = static_cast<std::uint8_t>(rows);
    const Cell first{std::countr_zero(columns), std::countr_zero(mask) / patches_per_side};
    const Cell last{7 - std::countl_zero(columns), 7 - std::countl_zero(mask) / patches_per_side};
    return {cell * patches_per_side + first, cell * patches_per_side + last, level};
}

void Watch::clear() {
    std::swap(ground_, before_);
    ground_.clear();
}

void Watch::add(const PatchSet& patches, float margin) {
    const int reach = static_cast<int>(std::ceil(margin / grid_.cell_size * patches_per_side));
    for (const Cell cell : patches.cells()) {
        const PatchMask mask = patches.at(cell);
        if (reach == 0) {
            ground_.add(cell, mask);
            continue;
        }
        const PatchRect held = bounds_of(cell, mask);
        add(PatchRect{glm::max(held.first - reach, 0),
                      glm::min(held.last + reach, grid_.size * patches_per_side - 1)});
    }
}

void Watch::add(const PatchRect& patches) {
    patches.cells().for_each([&](Cell cell) { ground_.add(cell, patches.mask_in(cell)); });
}

}  // namespace malecon
