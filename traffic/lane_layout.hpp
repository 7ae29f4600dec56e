// Lays out lanes and their points: first those of the roads, then the turns.
#pragma once

#include <malecon/traffic/road_network.hpp>

namespace malecon {

/// The plan's connections must be in this order.
inline std::pair<RoadLane, RoadLane> lanes_joined_by(const Connection& turn) {
    return {turn.from, turn.to};
}

/// Fills `lanes`, and `points` with those of the road lanes and room for those of the turns. Only
/// lanes that lie on a circuit get turns.
void lay_out_lanes(const RoadPlan& plan, std::span<const RoadSpan> spans, std::vector<Lane>& lanes,
                   LanePoints& points);

/// Appends to `shaped` the points of the turn between two road lanes. Returns its `bend_speed`.
float shape_turn(const RoadPlan& plan, const LanePoints& points, const Lane& from, const Lane& to,
                 std::vector<LanePoint>& shaped);

}  // namespace malecon
