// Which of a map's roads the traffic drives on, and why it keeps off the rest.
#pragma once

#include <malecon/traffic/road_network.hpp>

namespace malecon {

enum class Coverage : std::uint8_t {
    driven,
    closed,      // to cars, by its rules or a barrier
    service,     // a driveway, or the like, that leads nowhere
    cul_de_sac,  // which cars cannot get into, or turn round in
    cut_off,     // any other that lies on no circuit
};

/// By road.
std::vector<Coverage> coverage_of(const RoadNetwork& network);

}  // namespace malecon
