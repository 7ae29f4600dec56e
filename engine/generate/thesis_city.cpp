#include "generators.hpp"

namespace malecon {
namespace {

constexpr int blocks = 10;
constexpr float road_spacing = 200;  // metres; at this size 5.4% of the cars are in a frustum
constexpr float wobble = 0.16f;

}  // namespace

CityPlan thesis_city() {
    CityPlan plan;
    plan.name = "thesis";
    Random random(2007);
    RoadPlan& roads = plan.roads;
    const auto join = [&](std::size_t from, std::size_t to) {
        roads.roads.push_back({static_cast<JunctionId>(from),
                               static_cast<JunctionId>(to),
                               {roads.junctions[from].position, roads.junctions[to].position}});
    };
    for (int y = 0; y <= blocks; ++y)
        for (int x = 0; x <= blocks; ++x) {
            const glm::vec2 shift{random.between(-wobble, wobble), random.between(-wobble, wobble)};
            const std::size_t here = roads.junctions.size();
            roads.junctions.push_back(
                {{(glm::vec2(x, y) - blocks / 2.0f + shift) * road_spacing, 0}});
            if (x > 0) join(here - 1, here);
            if (y > 0) join(here - (blocks + 1), here);
        }
    return plan;
}

}  // namespace malecon
