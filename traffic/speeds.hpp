// How fast a bend can be taken.
#pragma once

#include <malecon/traffic/road_network.hpp>

namespace malecon {

/// Gives each point of one lane its safe speed. Returns their mean over time.
float set_safe_speeds(std::span<LanePoint> points);

}  // namespace malecon
