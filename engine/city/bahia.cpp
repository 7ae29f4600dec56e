#include "bahia.hpp"

#include <malecon/engine/city.hpp>

#include "streets.hpp"

namespace malecon {
namespace {

constexpr float sea_wall_offset = 10.2f;  // metres from the boulevard's centre line

Polyline raised(const Line& line) {
    Polyline points;
    for (const glm::vec2 point : line) points.emplace_back(point, 0);
    return points;
}

/// The holes that the streets leave.
std::vector<Polygon> blocks_between(const RoadPlan& roads) {
    std::vector<Region> streets;
    for (const Road& road : roads.roads)
        streets.push_back(Region::along(
            line_of(road.centre), road.width() / 2 + bahia_setback(road), Region::Corners::round));
    std::vector<Polygon> blocks;
    for (const Polygon& network : Region::union_of(std::move(streets)).polygons())
        for (const Ring& hole : std::span(network.rings).subspan(1))
            // In and out again, which rubs off slivers and tiny edges.
            for (Polygon& block : Region(Polygon{{hole}}).grown(-2).grown(2).polygons())
                blocks.push_back(std::move(block));
    return blocks;
}

void add_sea(CityPlan& plan) {
    const Polyline front = raised(bahia_sea_front());
    const Line inner = line_of(offset_left(front, sea_wall_offset));
    const Line outer = line_of(offset_left(front, sea_wall_offset + 0.9f));
    for (std::size_t i = 1; i < inner.size(); ++i) {
        const Polygon stretch{{{inner[i - 1], inner[i], outer[i], outer[i - 1]}}};
        plan.buildings.push_back(
            {{{stretch, 0, 0.75f}}, Colour::hex(0xcfc5b0), Facade::blank, false});
    }

    constexpr float far = 2000 + longest_range;
    Ring sea = inner;
    sea.insert(
        sea.end(),
        {{inner.back().x, -far}, {far, -far}, {far, far}, {-far, far}, {-far, inner.front().y}});
    plan.areas.push_back({Region(Polygon{{sea}}).polygons().front(), Cover::water});

    // The fort and its lighthouse guard the harbour's mouth.
    constexpr glm::vec2 fort{1010, 1130};
    plan.buildings.push_back(round_tower(fort + glm::vec2(45, 15), {{75, 4}, {62, 12}, {38, 19}},
                                         Colour::hex(0xb9a888)));
    plan.buildings.push_back(
        round_tower(fort, {{5, 36}, {6, 13}, {3.6f, 44}, {2.2f, 48}}, Colour::hex(0xf1e9d6)));
}

void line_avenues_with_trees(CityPlan& plan, Random& random) {
    constexpr float corner_clearance = 12;  // metres
    for (const Road& road : plan.roads.roads) {
        const float length = length_of(road.centre);
        if (road.road_class > RoadClass::secondary || road.is_roundabout ||
            length < 3 * corner_clearance)
            continue;
        const Polyline stretch = cut(road.centre, corner_clearance, length - corner_clearance);
        const bool is_sea_front = road.road_class == RoadClass::primary;
        const bool is_shady = !is_sea_front && road.name.size() % 2 == 1;
        for (const float side : {-1.0f, 1.0f})
            plant_row(plan, line_of(offset_left(stretch, side * (road.width() / 2 + 1.3f))),
                      is_sea_front ? 27 : 21, is_shady ? TreeKind::broadleaf : TreeKind::palm,
                      random);
    }
}

}  // namespace

CityPlan bahia() {
    CityPlan plan;
    plan.name = "bahia";
    plan.roads = bahia_streets();
    plan.start = Pose{{455, 700, 0}, 0.5f};
    Random random(2007);
    for (const Polygon& block : blocks_between(plan.roads)) develop_block(plan, block, random);
    add_sea(plan);
    line_avenues_with_trees(plan, random);
    return plan;
}

}  // namespace malecon
