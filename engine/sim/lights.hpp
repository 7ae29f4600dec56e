#pragma once

#include <malecon/engine/frame.hpp>
#include <malecon/traffic/road_network.hpp>

#include "base/limits.hpp"

namespace malecon {

/// Green where there is none.
inline Light light_in(const Frame& frame, const RoadNetwork& network, const Lane& turn) {
    return network.signal_of(turn, frame.light_shifts, frame.held_lights, frame.tick)
        .light_at(frame.tick);
}

/// Throws InputError if there is no such lane.
inline const Lane& checked_lane(const RoadNetwork& network, LaneId id) {
    Limits().within("lane", index_of(id), 0, network.lanes().size() - 1).enforce();
    return network.lane(id);
}

/// Throws InputError unless it is a turn with a light.
inline const Lane& turn_with_a_light(const RoadNetwork& network, LaneId id) {
    if (!checked_lane(network, id).signal.exists())
        throw InputError(fmt::format(
            "Lane {} has no light. Give the turn of one of the city's lights.", index_of(id)));
    return network.lane(id);
}

}  // namespace malecon
