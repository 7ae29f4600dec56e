// The same roads and the same number of cars in SUMO, as a yardstick.
#pragma once

#include <malecon/traffic/road_network.hpp>

#include <optional>

#include "charts.hpp"

namespace malecon {

/// Milliseconds for each simulated second, by SUMO's own clock, once its cars are on the road.
struct SumoCost {
    std::size_t cars = 0;  // the fewest that were on the road meanwhile
    Spread micro;          // in steps of 0.1 s
    Spread meso;           // in steps of 1 s
};

/// Nothing if SUMO is not installed. Throws if it fails.
std::optional<SumoCost> run_sumo(const RoadNetwork& network, std::uint32_t cars,
                                 std::uint64_t seed);

}  // namespace malecon
