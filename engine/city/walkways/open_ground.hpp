// Where people walk away from the roads: along the map's footways, and over its squares.
#pragma once

#include "clearance.hpp"
#include "sketch.hpp"

namespace malecon {

/// Short straight ways that have room, and stop short of the roads' own pavements.
std::vector<SketchedWay> ways_over_open_ground(const Clearance& clearance);

}  // namespace malecon
