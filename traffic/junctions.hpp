// How much of each road its junctions take up.
#pragma once

#include <malecon/traffic/road_network.hpp>

namespace malecon {

/// Where each road's lanes begin and end. A short link between two junctions gets an empty span:
/// its ends act as one junction, and turns pass right over it.
std::vector<RoadSpan> find_road_spans(const RoadPlan& plan);

/// The first and last roads of a ban, and those between them that turns do not pass over.
std::vector<RoadId> roads_with_lanes(const RouteBan& ban, std::span<const RoadSpan> spans);

}  // namespace malecon
