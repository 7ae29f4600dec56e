#include "bahia.hpp"

#include "city/city.hpp"
#include "city/roads/streets.hpp"

namespace malecon {
namespace {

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

/// Along about half of the middling streets.
void add_cycle_lanes(CityPlan& plan) {
    for (Road& road : plan.roads.roads)
        if (road.road_class == RoadClass::tertiary && road.name.size() % 2 == 0)
            for (Kerbside& side : road.kerbsides) side.has_cycle_lane = true;
}

}  // namespace

CityPlan bahia() {
    CityPlan plan;
    plan.name = "bahia";
    plan.roads = bahia_streets();
    plan.start = Pose{{455, 700, 0}, 0.5f};
    Random random(2007);
    for (const Polygon& block : blocks_between(plan.roads.roads, bahia_setback))
        develop_block(plan, block, random);
    line_avenues_with_trees(plan, random);
    add_cycle_lanes(plan);
    add_harbour(plan, random);
    open_shops(plan, 0.3f);
    return plan;
}

}  // namespace malecon
