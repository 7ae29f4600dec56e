// The houses of sierra, and the whole of it put together.
#include "sierra.hpp"

#include "city/roads/streets.hpp"

namespace malecon {
namespace hill_country {
namespace {

constexpr Colour sandstone = Colour::hex(0xdcc49a);

float setback_of(const Road& road) { return pavement_width(road) + 0.2f; }

Building house_on(Polygon lot, int storeys, Random& random) {
    constexpr std::array washes{0xf6f1e6U, 0xf3e9d4U, 0xfaf6eeU, 0xeddcb8U};
    const float top = 0.9f + 3.9f * static_cast<float>(storeys) + random.between(-0.4f, 0.4f);
    return {{{std::move(lot), 0, top}},
            random.chance(0.7f) ? Colour::hex(random.one_of(washes)) : pastel(random),
            random.chance(0.55f) ? Facade::colonial : Facade::terrace,
            true,
            BuildingKind::terrace};
}

void build_church(CityPlan& plan, const Polygon& square, Random& random) {
    const glm::vec2 middle = town_middle();
    plan.areas.push_back({square, Cover::square});
    plan.buildings.push_back(
        hall_on(polygon_of({middle - glm::vec2(26, 11), middle + glm::vec2(22, 11)}), 19, sandstone,
                BuildingKind::church));
    plan.buildings.push_back(round_tower(middle - glm::vec2(26, 0),
                                         {{7, 38}, {5.4f, 47}, {3.2f, 52}, {0.7f, 59}}, sandstone));
    plan.buildings.push_back(round_tower(
        middle + glm::vec2(10, 0), {{10, 25}, {8.5f, 29}, {5.5f, 32}, {1.5f, 36}}, sandstone));
    for (Polygon& edge : Region(square).grown(-5).polygons())
        plant_row(plan, edge.rings.front(), 15, TreeKind::palm, random);
}

void build_town(CityPlan& plan, std::span<const Road> streets, Random& random) {
    for (const Polygon& block : blocks_between(streets, setback_of)) {
        if (contains(block, town_middle())) {
            build_church(plan, block, random);
            continue;
        }
        plan.areas.push_back({block, Cover::park});
        for (Polygon& lot : lots_of(block, 12, 12, random)) {
            const glm::vec2 middle = bounds_of(lot).centre();
            const bool is_outer = glm::distance(middle, town_middle()) > town_radius - 100;
            if (random.chance(is_outer ? 0.16f : 0.05f))
                plan.trees.push_back({middle, random.between(9, 13), TreeKind::broadleaf});
            else
                plan.buildings.push_back(house_on(
                    std::move(lot), 2 + static_cast<int>(random.below(is_outer ? 2 : 3)), random));
        }
    }
    open_shops(plan, 0.15f);
    for (const Road& street : streets)
        if (street.road_class == RoadClass::secondary)
            plant_row(plan, line_of(offset_left(street.centre, -street.width() / 2 - 3.5f)), 22,
                      TreeKind::palm, random);
}

/// Now and then a farm with its pines, wherever the road beside it is straight.
void settle(CityPlan& plan, const Road& road, Random& random) {
    constexpr float spacing = 140;  // metres
    for (int i = 1; static_cast<float>(i + 1) * spacing < length_of(road.centre); ++i) {
        const float start = static_cast<float>(i) * spacing;
        const Polyline around = cut(road.centre, start - 60, start + 70);
        if (glm::distance(around.front(), around.back()) < 125 || !random.chance(0.3f)) continue;
        const Polyline front = cut(road.centre, start, start + random.between(11, 17));
        const glm::vec2 a = front.front();
        const glm::vec2 b = front.back();
        const glm::vec2 out = left_of(glm::normalize(b - a));
        plan.buildings.push_back(
            house_on({{{a + out * 9.0f, b + out * 9.0f, b + out * 18.0f, a + out * 18.0f}}},
                     1 + static_cast<int>(random.below(2)), random));
        plan.buildings.back().kind = BuildingKind::house;
        plant_row(plan, line_of(offset_left(cut(road.centre, start + 20, start + 60), 9)), 10,
                  TreeKind::pine, random);
    }
}

void add_lighthouse_and_boats(CityPlan& plan) {
    plan.buildings.push_back(round_tower({spur_x, coast_y(spur_x) + 32},
                                         {{7, 5}, {3.6f, 27}, {2.2f, 32}, {0.5f, 35}},
                                         Colour::hex(0xf6f1e6)));
    CraftRoutes boats{CraftKind::boat, 4, {}};
    add_circuit(boats.lanes, {1950, -2130, 0}, {380, 110});
    plan.craft = {boats};
}

}  // namespace
}  // namespace hill_country

CityPlan sierra() {
    using namespace hill_country;
    CityPlan plan;
    plan.name = "sierra";
    Random random(1956);
    add_land(plan, random);
    std::vector<Road> roads = town_streets();
    build_town(plan, roads, random);
    for (Road& road : country_roads()) {
        if (road.road_class == RoadClass::secondary) settle(plan, road, random);
        roads.push_back(std::move(road));
    }
    plan.roads = join_roads(roads);
    add_lighthouse_and_boats(plan);
    plan.start = Pose{{-560, coast_y(-560) + 110, 0}, 0.6f};
    return plan;
}

}  // namespace malecon
