// The samples of a height field that a shape covers, found row by row.
#pragma once

#include <malecon/culling/grid.hpp>
#include <malecon/culling/height_field.hpp>

#include <algorithm>

namespace malecon {

/// Calls `visit(sample)` for each sample of `field` that lies in `shape`.
template <class Visit>
void for_each_sample_in(const HeightField& field, const Polygon& shape, Visit visit) {
    const auto first_from = [](float samples, int count) {
        return static_cast<int>(std::ceil(std::clamp(samples, 0.0f, static_cast<float>(count))));
    };
    std::vector<std::pair<int, float>> crossings;  // a row, and how far along it
    for_each_edge(shape, [&](glm::vec2 from, glm::vec2 to) {
        const glm::vec2 a = (from - field.origin) / field.spacing;
        const glm::vec2 b = (to - field.origin) / field.spacing;
        for (int row = first_from(std::min(a.y, b.y), field.size.y);
             row < first_from(std::max(a.y, b.y), field.size.y); ++row)
            crossings.emplace_back(
                row, glm::mix(a.x, b.x, (static_cast<float>(row) - a.y) / (b.y - a.y)));
    });
    std::ranges::sort(crossings);
    for (std::size_t i = 1; i < crossings.size(); i += 2)
        for (int x = first_from(crossings[i - 1].second, field.size.x);
             x < first_from(crossings[i].second, field.size.x); ++x)
            visit(Cell(x, crossings[i].first));
}

}  // namespace malecon
