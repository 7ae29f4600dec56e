// How much traffic each lane carries.
#pragma once

#include <malecon/traffic/road_network.hpp>

namespace malecon {

/// Gives each of `lanes`, which are those of `network`, its flow, and the turns the odds that
/// bring it about. The odds that they have are taken as the drivers' wishes.
void balance_flows(const RoadNetwork& network, std::span<Lane> lanes);

}  // namespace malecon
