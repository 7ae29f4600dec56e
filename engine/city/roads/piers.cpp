// What holds the decks up.
#include <algorithm>

#include "structures.hpp"

namespace malecon {

std::vector<Building> piers_of(const Roadworks& city) {
    constexpr float spacing = 24;  // metres
    constexpr float shortest = 2.2f;
    constexpr float stout_from = 15;  // metres of height, past which a pier thickens
    const Ground& ground = city.ground();
    std::vector<Building> piers;
    for (const Road& road : city.network.plan().roads) {
        if (std::ranges::all_of(road.centre,
                                [&](glm::vec3 point) { return ground.rise_of(point) < shortest; }))
            continue;
        const float length = length_of(road.centre);
        const int count = static_cast<int>(std::lround(length / spacing));
        for (int i = 0; i < count; ++i) {
            const float along = (static_cast<float>(i) + 0.5f) * length / static_cast<float>(count);
            const float rise = ground.rise_of(cut(road.centre, along, along + 1).front());
            const float half_thickness = 0.6f * std::clamp(rise / stout_from, 1.0f, 3.0f);
            const Polyline stretch =
                cut(road.centre, along - half_thickness, along + half_thickness);
            const float top = std::max(stretch.front().z, stretch.back().z) - deck_thickness;
            const Polyline right = offset_left(stretch, -road.width() / 4);
            const Polyline left = offset_left(stretch, road.width() / 4);
            const Ring foot{right.front(), right.back(), left.back(), left.front()};
            const float base = ground.range_in(bounds_of(foot)).low;
            const auto is_taken = [&](glm::vec2 place) {
                return is_in_traffics_way(city, place, base, top) ||
                       is_near_slab(city, place, verge, base - roof_depth, top);
            };
            if (top - ground.at(stretch.front()) > shortest && !is_taken(stretch.front()) &&
                std::ranges::none_of(foot, is_taken))
                piers.push_back(
                    {{{{{foot}}, base, top}}, Colour::hex(0xc4beb0), Facade::blank, false});
        }
    }
    return piers;
}

}  // namespace malecon
