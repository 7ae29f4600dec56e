// Changes to a road plan that keep its bans, barriers and open ends on the right roads.
#pragma once

#include <malecon/traffic/road_plan.hpp>

namespace malecon {

/// Cuts a road in two at a place on one `edge` of its centre line. The second half goes last.
JunctionId split_road(RoadPlan& plan, RoadId id, std::size_t edge, glm::vec2 place);
void reverse_road(RoadPlan& plan, RoadId id);
/// Returns the new number of each road; nothing for those that go. Their junctions stay.
std::vector<std::optional<RoadId>> remove_roads(RoadPlan& plan, const std::vector<bool>& goes);

/// One end of a road, at a junction.
struct Arm {
    RoadId road;
    bool is_at_end;
    float heading;  // away from the junction
};
std::vector<Arm> arms_of(const RoadPlan& plan, JunctionId junction);
/// The nearest, within a few metres, at which three roads or more meet; or else any.
std::optional<JunctionId> junction_near(const RoadPlan& plan, glm::vec2 place);

}  // namespace malecon
