// The sea, the far shore, and the road that goes there under the bay and comes back over it.
#include <algorithm>
#include <numbers>

#include "bahia.hpp"
#include "city/city.hpp"
#include "city/roads/grades.hpp"
#include "city/roads/streets.hpp"

namespace malecon {
namespace {

constexpr float sea_wall_offset = 10.2f;  // metres from the boulevard's centre line
constexpr glm::vec2 fort{1010, 1130};

JunctionId junction_near(const RoadPlan& plan, glm::vec2 place) {
    const auto nearest =
        std::ranges::min_element(plan.junctions, {}, [&](const Junction& junction) {
            return glm::distance(glm::vec2(junction.position), place);
        });
    return static_cast<JunctionId>(nearest - plan.junctions.begin());
}

struct Leg {
    const char* name;
    Level level;
    Line corners;  // after its start
};

/// Returns the stretches of it that are on land.
std::vector<Line> add_crossing(RoadPlan& plan) {
    const JunctionId start = junction_near(plan, {631, 820});
    const JunctionId end = junction_near(plan, {1480, 190});
    const glm::vec2 point = plan.junctions[index_of(start)].position;
    const glm::vec2 quay = plan.junctions[index_of(end)].position;
    const std::array<Leg, 4> legs{{
        {"La Punta", {}, {point + glm::vec2(-12, 40)}},
        {"Túnel de la Bahía",
         {-1, true},
         {point + glm::vec2(-40, 135),
          {600, 1040},
          {660, 1130},
          {780, 1210},
          {960, 1260},
          {1150, 1250},
          {1340, 1190}}},
        {"Carretera de Casablanca",
         {},
         {{1470, 1140},
          {1610, 1010},
          {1730, 800},
          {1830, 560},
          {1890, 360},
          quay + glm::vec2(410, 70),
          quay + glm::vec2(380, 35),
          quay + glm::vec2(340, 28)}},
        {"Puente de Regla", {1, true}, {quay}},
    }};

    std::vector<Level> levels(plan.roads.size());
    JunctionId from = start;
    for (const Leg& leg : legs) {
        Road road{.from = from,
                  .to = end,
                  .centre = {plan.junctions[index_of(from)].position},
                  .lanes_forward = 2,
                  .lanes_backward = 2,
                  .speed_limit = 60 * kilometres_per_hour,
                  .road_class = RoadClass::secondary,
                  .name = leg.name};
        for (const glm::vec2 corner : leg.corners) road.centre.emplace_back(corner, 0);
        if (&leg != &legs.back()) {
            from = road.to = static_cast<JunctionId>(plan.junctions.size());
            plan.junctions.push_back({road.centre.back()});
        }
        plan.roads.push_back(std::move(road));
        levels.push_back(leg.level);
    }
    plan.signals.push_back(quay);
    set_grades(plan, levels);

    Line shore{fort, {1150, 1210}, legs[1].corners.back()};
    shore.insert(shore.end(), legs[2].corners.begin(), legs[2].corners.end() - 2);
    return {{point, legs[1].corners.front()}, shore};
}

void add_sea(CityPlan& plan, const Region& land) {
    Polyline front;
    for (const glm::vec2 point : bahia_sea_front()) front.emplace_back(point, 0);
    const Line inner = line_of(offset_left(front, sea_wall_offset));
    const Line outer = line_of(offset_left(front, sea_wall_offset + 0.9f));
    for (std::size_t i = 1; i < inner.size(); ++i) {
        const Polygon stretch{{{inner[i - 1], inner[i], outer[i], outer[i - 1]}}};
        plan.buildings.push_back(
            {{{stretch, 0, 0.75f}}, Colour::hex(0xcfc5b0), Facade::blank, false});
    }

    constexpr float far = 2000 + longest_range;
    Ring coast = inner;
    coast.insert(
        coast.end(),
        {{inner.back().x, -far}, {far, -far}, {far, far}, {-far, far}, {-far, inner.front().y}});
    const Region sea(Polygon{{coast}});
    for (Polygon& water : (sea - land).polygons())
        plan.areas.push_back({std::move(water), Cover::water});
    for (Polygon& green : (sea & land).polygons())
        plan.areas.push_back({std::move(green), Cover::park});
}

/// Houses on the landward side of the far shore's road, and palms on the other.
void add_village(CityPlan& plan, const Road& road, Random& random) {
    constexpr float frontage = 22;  // metres
    const int lots = static_cast<int>(length_of(road.centre) / frontage) - 7;
    for (int lot = 0; lot < lots; ++lot) {
        const float start = frontage * static_cast<float>(lot);
        const Polyline stretch =
            cut(road.centre, start, start + frontage * random.between(0.6f, 0.9f));
        const Polyline front = offset_left(stretch, road.width() / 2 + bahia_setback(road));
        const Polyline back = offset_left(stretch, road.width() / 2 + random.between(16, 22));
        const Polygon footprint{{{front.front(), front.back(), back.back(), back.front()}}};
        const float top = 0.9f + 4.3f * static_cast<float>(1 + random.below(3));
        if (random.chance(0.85f))
            plan.buildings.push_back({{{footprint, 0, top}},
                                      pastel(random),
                                      Facade::colonial,
                                      true,
                                      BuildingKind::house});
    }
    plant_row(plan, line_of(offset_left(road.centre, -road.width() / 2 - 2)), 24, TreeKind::palm,
              random);
}

void add_craft(CityPlan& plan) {
    CraftRoutes boats{CraftKind::boat, 10, {}};
    add_circuit(boats.lanes, {90, 830, 0}, {330, 120});
    add_circuit(boats.lanes, {1600, 540, 0}, {80, 220});
    CraftRoutes aeroplanes{CraftKind::aeroplane, 4, {}};
    add_circuit(aeroplanes.lanes, {650, 800, 90}, {900, 260});
    plan.craft = {boats, aeroplanes};
}

}  // namespace

void add_harbour(CityPlan& plan, Random& random) {
    const std::vector<Line> land = add_crossing(plan.roads);
    add_sea(plan, Region::along(land[0], 30, Region::Corners::round) |
                      Region::along(land[1], 55, Region::Corners::round));
    add_village(plan, plan.roads.roads[plan.roads.roads.size() - 2], random);

    add_craft(plan);
    // The fort and its lighthouse guard the harbour's mouth.
    plan.buildings.push_back(round_tower(fort + glm::vec2(45, 15), {{75, 4}, {62, 12}, {38, 19}},
                                         Colour::hex(0xb9a888)));
    plan.buildings.push_back(
        round_tower(fort, {{5, 36}, {6, 13}, {3.6f, 44}, {2.2f, 48}}, Colour::hex(0xf1e9d6)));
}

}  // namespace malecon
