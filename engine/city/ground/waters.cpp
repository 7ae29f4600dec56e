#include "waters.hpp"

#include <algorithm>
#include <map>

#include "city/roads/streets.hpp"
#include "samples.hpp"

namespace malecon {
namespace {

/// Elevation files blur the banks into the water, so it is a low one of the heights there.
float level_of(const Polygon& shape, const HeightField& field) {
    std::vector<float> heights;
    for_each_sample_in(field, shape, [&](Cell sample) { heights.push_back(field[sample]); });
    if (heights.size() < shape.rings.front().size())
        for (const glm::vec2 corner : shape.rings.front()) heights.push_back(field.at(corner));
    const auto low = heights.begin() + std::ssize(heights) / 5;
    std::ranges::nth_element(heights, low);
    return *low;
}

Rect mapped_part_of(const CityPlan& plan) {
    constexpr float margin = 200;  // metres
    Rect extent;
    for (const Road& road : plan.roads.roads)
        if (!road.is_beyond_map) extent.add(bounds_of(line_of(road.centre)));
    return extent.grown(margin);
}

}  // namespace

std::vector<Water> level_waters(const CityPlan& plan, HeightField& corners) {
    constexpr float tidal = 5;  // metres, below which a water is taken to be part of the sea
    constexpr float lowest_land = 1.5f;
    const bool has_sea = std::ranges::count(plan.areas, Cover::sea, &Area::cover) > 0;
    const Rect mapped = mapped_part_of(plan);

    std::map<float, std::vector<Region>> by_level;
    for (const Area& area : plan.areas) {
        if (area.cover == Cover::sea)
            by_level[0].push_back(Region(area.shape) & Region(polygon_of(mapped)));
        if (area.cover != Cover::water) continue;
        const float level = level_of(area.shape, corners);
        by_level[has_sea && level < tidal ? 0 : level].emplace_back(area.shape);
    }
    std::vector<Water> waters;
    for (auto& [level, regions] : by_level)
        for (Polygon& shape : Region::union_of(std::move(regions)).polygons()) {
            const Rect bounds = bounds_of(shape);
            waters.push_back({std::move(shape), bounds, level});
        }

    if (has_sea)
        for_each_sample_in(corners, polygon_of(mapped), [&](Cell sample) {
            corners[sample] = std::max(corners[sample], lowest_land);
        });
    return waters;
}

void flood(HeightField& corners, std::span<const Water> waters, float rise) {
    // The outermost cells stay, so that they meet the ground beyond.
    const CellRange inner{Cell(1), corners.size - 2};
    for (const Water& water : waters)
        for_each_sample_in(corners, water.shape, [&](Cell sample) {
            if (glm::clamp(sample, inner.first, inner.last) == sample)
                corners[sample] = water.level + rise;
        });
}

}  // namespace malecon
