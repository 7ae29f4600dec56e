// Runs a fleet whose cars are all awake, and checks that none touches another or jolts.
#pragma once

#include <doctest/doctest.h>

#include "marshal.hpp"

namespace malecon {

/// Calls `visit(car, lane, marshal)` whenever the middle of a car enters a lane.
template <class Visit>
Marshal drive(Fleet& fleet, float seconds, Visit visit) {
    Marshal marshal;
    std::vector<LaneId> lanes;
    for (const CarId id : fleet.awake()) lanes.push_back(fleet.place_of(id).lane);
    for (Tick i = 0; i < to_ticks(seconds); ++i) {
        fleet.advance();
        marshal.watch(fleet);
        for (std::size_t slot = 0; slot < lanes.size(); ++slot)
            if (const LaneId lane = fleet.place_of(fleet.awake()[slot]).lane;
                std::exchange(lanes[slot], lane) != lane)
                visit(fleet.car(fleet.awake()[slot]), lane, marshal);
    }
    CHECK(marshal.overlaps == 0);
    CHECK(marshal.jolts == 0);
    return marshal;
}

inline Marshal drive(Fleet& fleet, float seconds) {
    return drive(fleet, seconds, [](const Car&, LaneId, const Marshal&) {});
}

/// The road that a turn leads off.
inline const Road& road_before(const RoadNetwork& network, LaneId turn) {
    return network.road(network.lane(network.entries(turn).front()).road);
}

}  // namespace malecon
