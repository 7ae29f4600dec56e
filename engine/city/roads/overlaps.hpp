// Lanes that lie on another road's.
//
// A map gives only a road's middle and its number of lanes. Where two roads run side by side, such
// as the halves of a narrow dual carriageway, their inner lanes can then come out on the same
// ground. Traffic would have to take turns along the whole of it.
#pragma once

#include <malecon/traffic/road_plan.hpp>

namespace malecon {

/// Closes such lanes, but never a direction's last. Returns how many it closed.
std::size_t close_overlapping_lanes(RoadPlan& plan);

}  // namespace malecon
