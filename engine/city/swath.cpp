#include "swath.hpp"

#include "city/objects/props.hpp"
#include "city/roads/structures.hpp"

namespace malecon {

bool Swath::meets(glm::vec2 a, glm::vec2 b) const {
    if (!bounds().overlaps({glm::min(a, b), glm::max(a, b)})) return false;
    const auto is_near = [&](glm::vec2 start, glm::vec2 end, glm::vec2 point) {
        return glm::distance(nearest_on_segment(start, end, point), point) < margin;
    };
    return is_near(a, b, from) || is_near(a, b, to) || is_near(from, to, a) ||
           is_near(from, to, b) ||
           (cross(b - a, from - a) * cross(b - a, to - a) < 0 &&
            cross(to - from, a - from) * cross(to - from, b - from) < 0);
}

bool is_clear_of_walls(const Catalogue& city, const Swath& swath, const Solid* own) {
    constexpr float head_height = 2.3f;  // metres
    HeightRange heights;
    for (const glm::vec2 end : {swath.from, swath.to}) heights.add(city.ground().at(end));
    bool is_clear = true;
    city.building_index.for_each_in(swath.bounds(), [&](std::uint32_t index) {
        for (const Solid& solid : city.buildings[index].solids)
            if (is_clear && &solid != own && solid.base < heights.high + head_height &&
                solid.top > heights.low)
                is_clear = !swath.meets(solid.footprint) && !contains(solid.footprint, swath.from);
    });
    city.prop_index.for_each_in(swath.bounds(), [&](std::uint32_t index) {
        const PropPiece& prop = city.props[index];
        is_clear = is_clear &&
                   !(prop.is_solid() && swath.grown(half_width_of(prop)).meets(prop.from, prop.to));
    });
    if (city.slabs.empty()) return is_clear;
    const Swath with_parapet = swath.grown(wall_thickness);
    city.slab_index.for_each_in(with_parapet.bounds(), [&](std::uint32_t index) {
        const Slab& slab = city.slabs[index];
        if (is_clear && !is_roofed(slab) && slab.rise.low < head_height + deck_thickness)
            is_clear = !with_parapet.meets(slab.outline()) && !slab.holds(swath.from);
    });
    return is_clear;
}

bool is_clear_of_trees(const Townscape& city, const Swath& swath) {
    constexpr float trunk = 0.3f;  // metres
    const Swath wider = swath.grown(trunk);
    bool is_clear = true;
    city.tree_index.for_each_in(wider.bounds(), [&](std::uint32_t index) {
        is_clear = is_clear && !wider.meets(city.trees[index].position, city.trees[index].position);
    });
    return is_clear;
}

bool is_firm_ground(const Streets& city, const Swath& swath, float most_slope) {
    constexpr float stride = 2;  // metres
    if (city.ground().is_flat()) return true;
    const int steps = 1 + static_cast<int>(glm::distance(swath.from, swath.to) / stride);
    for (int i = 0; i <= steps; ++i) {
        const glm::vec2 place =
            glm::mix(swath.from, swath.to, static_cast<float>(i) / static_cast<float>(steps));
        if (glm::length(city.ground().slope_at(place, swath.margin)) > most_slope) return false;
    }
    return !city.land.water_at((swath.from + swath.to) / 2.0f);
}

}  // namespace malecon
