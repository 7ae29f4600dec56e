// A mine of the size in Li and Bai's paper: 66 roadways, 720 objects, some 700,000 triangles.
#include <algorithm>
#include <array>

#include "generators.hpp"

namespace malecon {
namespace {

constexpr int columns = 7;
constexpr int rows = 6;
constexpr float roadway_spacing = 92;  // metres
constexpr float depth = 8;
constexpr std::size_t fitting_count = 653;  // the roadways and the ground are objects too
/// The junctions from which no roadway goes north.
constexpr std::array<glm::ivec2, 5> blind{{{1, 1}, {4, 1}, {2, 2}, {5, 3}, {3, 4}}};

RoadPlan roadways(Random& random) {
    RoadPlan plan;
    const auto join = [&](std::size_t from, std::size_t to) {
        plan.roads.push_back(
            {.from = static_cast<JunctionId>(from),
             .to = static_cast<JunctionId>(to),
             .centre = {plan.junctions[from].position, plan.junctions[to].position},
             .speed_limit = 30 * kilometres_per_hour,
             .name = "Galería " + std::to_string(plan.roads.size() + 1)});
    };
    // The haulage roads run dead straight from west to east; the crosscuts wander.
    for (int y = 0; y < rows; ++y)
        for (int x = 0; x < columns; ++x) {
            const std::size_t here = plan.junctions.size();
            const glm::vec2 place =
                (glm::vec2(x, y) - glm::vec2(columns - 1, rows - 1) / 2.0f) * roadway_spacing;
            plan.junctions.push_back({{place.x + random.between(-14, 14), place.y, -depth}});
            if (x > 0) join(here - 1, here);
            if (y > 0 && std::ranges::count(blind, glm::ivec2(x, y - 1)) == 0)
                join(here - columns, here);
        }
    return plan;
}

void fit_out(CityPlan& plan) {
    constexpr float clear_of_junction = 6.5f;  // metres
    constexpr int bays = 5;
    for (std::uint32_t i = 0; i < plan.roads.roads.size(); ++i) {
        const Polyline& centre = plan.roads.roads[i].centre;
        const glm::vec3 way = glm::normalize(centre.back() - centre.front());
        const float length = (length_of(centre) - 2 * clear_of_junction) / bays;
        for (int bay = 0; bay < bays; ++bay) {
            const float along = clear_of_junction + (static_cast<float>(bay) + 0.5f) * length;
            plan.fittings.push_back({Fitting::Kind::supports,
                                     RoadId{i},
                                     {centre.front() + way * along, std::atan2(way.y, way.x)},
                                     length});
        }
    }
    for (std::size_t bay = 0; plan.fittings.size() < fitting_count; ++bay) {
        Fitting gear = plan.fittings[bay];
        gear.kind =
            Random(index_of(gear.road)).chance(0.5f) ? Fitting::Kind::fan : Fitting::Kind::pipes;
        plan.fittings.push_back(gear);
    }
}

}  // namespace

CityPlan mine() {
    CityPlan plan;
    plan.name = "mine";
    plan.lining = Lining::rock;
    Random random(66);
    plan.roads = roadways(random);
    fit_out(plan);
    return plan;
}

}  // namespace malecon
