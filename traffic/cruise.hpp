// Going along a route and heeding nobody: what the thesis's cars do, and people while they sleep.
#pragma once

#include <malecon/traffic/fleet.hpp>

namespace malecon {

struct Progress {
    LanePlace place;
    Route route;
};

struct Cruise {
    const RoadNetwork& network;
    std::uint64_t seed;
    CarId id;

    /// Leaves the offset as it is.
    void enter_next_lane(Progress& progress) const;
    /// The turn `wish`, or another from its lane if a ban rules it out.
    LaneId lawful(LaneId wish, Trail trail) const;
    void travel(Progress& progress, std::uint64_t distance) const;
    /// Holds all within `radius` of the way for the next `distance`.
    Reach reach(Progress progress, Distance distance, float radius) const;
};

}  // namespace malecon
