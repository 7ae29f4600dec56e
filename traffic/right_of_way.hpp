// Who goes first at each junction: lights, signs, and the rules of the road.
#pragma once

#include <malecon/traffic/road_network.hpp>

namespace malecon {

/// Gives the turns among `lanes`, which are those of `network`, their ranks, stops and signals,
/// unless the plan spells them out. Returns the number of its signals that traffic obeys.
std::size_t settle_right_of_way(const RoadNetwork& network, std::span<Lane> lanes);

}  // namespace malecon
