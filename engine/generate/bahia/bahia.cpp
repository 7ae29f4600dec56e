#include "bahia.hpp"

#include "city/city.hpp"
#include "city/roads/streets.hpp"

namespace malecon {
namespace {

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
    line_avenues_with_trees(plan, random);
    add_harbour(plan, random);
    return plan;
}

}  // namespace malecon
