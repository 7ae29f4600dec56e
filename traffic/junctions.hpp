// How much of each road its junctions take up.
#pragma once

#include <malecon/traffic/road_network.hpp>

namespace malecon {

/// Where each road's lanes begin and end. A short link between two junctions gets an empty span:
/// its ends act as one junction, and turns pass right over it.
std::vector<RoadSpan> find_road_spans(const RoadPlan& plan);

}  // namespace malecon
