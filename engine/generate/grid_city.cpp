#include <fmt/format.h>
#include <malecon/traffic/memory.hpp>

#include "generators.hpp"

namespace malecon {
namespace {

constexpr float street_spacing = 100;  // metres between streets
constexpr float wall_distance = 6.4f;  // metres from a street's centre line to the walls

Building block_at(glm::vec2 corner, Random& random) {
    const Rect lot = Rect{corner, corner + street_spacing}.grown(-wall_distance);
    const float storeys = 3 + static_cast<float>(random.below(6));
    return {{{polygon_of(lot), 0, 1 + 3.5f * storeys}},
            pastel(random),
            random.chance(0.6f) ? Facade::terrace : Facade::modern};
}

}  // namespace

CityPlan grid_city(int blocks) {
    CityPlan plan;
    plan.name = fmt::format("grid:{}", blocks);
    Random random(1);
    const auto junction = [&](int x, int y) {
        return static_cast<JunctionId>(y * (blocks + 1) + x);
    };
    const auto place = [&](int x, int y) {
        return glm::vec3((glm::vec2(x, y) - static_cast<float>(blocks) / 2) * street_spacing, 0);
    };
    const auto add_road = [&](int x, int y, int to_x, int to_y) {
        plan.roads.roads.push_back(
            {junction(x, y), junction(to_x, to_y), {place(x, y), place(to_x, to_y)}});
    };
    const auto side = static_cast<std::size_t>(blocks);
    reserve_large(plan.roads.roads, 2 * side * (side + 1));
    plan.roads.junctions.reserve((side + 1) * (side + 1));
    plan.buildings.reserve(side * side);
    for (int y = 0; y <= blocks; ++y)
        for (int x = 0; x <= blocks; ++x) {
            plan.roads.junctions.push_back({place(x, y)});
            if (x % blocks != 0 && y % blocks != 0) plan.roads.signals.emplace_back(place(x, y));
            if (x < blocks) add_road(x, y, x + 1, y);
            if (y < blocks) add_road(x, y, x, y + 1);
            if (x < blocks && y < blocks) plan.buildings.push_back(block_at(place(x, y), random));
        }
    return plan;
}

}  // namespace malecon
