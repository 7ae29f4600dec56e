// Who goes first at each junction: lights, signs, and the rules of the road.
#pragma once

#include <malecon/traffic/road_network.hpp>

namespace malecon {

/// Gives the turns among `lanes`, which are those of `network`, their ranks, stops and signals.
void settle_right_of_way(const RoadNetwork& network, std::span<Lane> lanes);

}  // namespace malecon
