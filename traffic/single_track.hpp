// On a single-track road both directions drive down the middle, so their lanes conflict and cars
// take turns. The lanes part at passing places, which are where the cars wait.
#pragma once

#include <malecon/traffic/road_network.hpp>

namespace malecon {

/// Of an ordinary lane's cars, how many a single track has room for.
constexpr float single_track_share = 1 / 3.0f;

/// The lane along `centre` that lies `offset` to the left of it at the passing places.
Polyline single_track_lane(const Polyline& centre, float offset);

}  // namespace malecon
