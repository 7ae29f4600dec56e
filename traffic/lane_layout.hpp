// Lays out lanes and their points: first those of the roads, then the turns.
#pragma once

#include <malecon/traffic/road_network.hpp>

namespace malecon {

/// Fills `lanes` and `points`. Only lanes that lie on a circuit get turns.
void lay_out_lanes(const RoadPlan& plan, std::span<const RoadSpan> spans, std::vector<Lane>& lanes,
                   std::vector<LanePoint>& points);

}  // namespace malecon
