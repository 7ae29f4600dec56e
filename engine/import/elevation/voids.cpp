// The pull-push method of Gortler, Grzeszczuk, Szeliski and Cohen, "The Lumigraph": voids take
// their heights from a field of half the size, whose own voids are filled in the same way.
#include "voids.hpp"

#include <malecon/culling/grid.hpp>

#include <algorithm>
#include <cmath>

namespace malecon {
namespace {

/// Of the samples in `range` that have a height; not a number if none has.
float mean_in(const HeightField& field, const CellRange& range) {
    float sum = 0;
    float count = 0;
    CellRange{glm::max(range.first, 0), glm::min(range.last, field.size - 1)}.for_each(
        [&](Cell at) {
            if (std::isnan(field[at])) return;
            sum += field[at];
            ++count;
        });
    return count > 0 ? sum / count : std::numeric_limits<float>::quiet_NaN();
}

}  // namespace

void fill_voids(HeightField& field) {
    constexpr int smoothings = 2;
    const CellRange all{{0, 0}, field.size - 1};
    std::vector<Cell> voids;
    all.for_each([&](Cell at) {
        if (std::isnan(field[at])) voids.push_back(at);
    });
    if (voids.empty()) return;

    HeightField half{field.origin, 2 * field.spacing, field.size / 2 + 1, {}};
    CellRange{{0, 0}, half.size - 1}.for_each([&](Cell at) {
        half.heights.push_back(
            mean_in(field, half.size == field.size ? all : CellRange{2 * at - 1, 2 * at + 1}));
    });
    fill_voids(half);
    for (const Cell at : voids) field[at] = half.at(field.place_of(at));
    for (int pass = 0; pass < smoothings; ++pass)
        for (const Cell at : voids) field[at] = mean_in(field, {at - 1, at + 1});
}

}  // namespace malecon
