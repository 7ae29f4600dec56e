// The quickest way through the lanes, by Dijkstra's search. A way costs the seconds that it takes
// at the limits, with the usual delays at its lights and signs, and more for whatever is awkward to
// drive.
#pragma once

#include <malecon/traffic/road_network.hpp>

#include <functional>

namespace malecon {

struct WayRequest {
    LaneId from{};
    /// Of a road lane that was reached in so many seconds and metres.
    std::function<bool(LaneId, float, float)> is_goal;
    Trail trail = no_trail;
    std::optional<LaneId> shunned{};  // a turn that is taken only if nothing else will do
    bool is_large = false;
    float awkwardness = 3;  // seconds for each lane that is tight, narrow or off the map
    std::function<float(LaneId)> delay{};  // seconds that are lost on a lane just now
};

/// Both ends are included; it is empty if there is none. Where it changes lane, the lane that it
/// leaves is left out.
std::vector<LaneId> find_way(const RoadNetwork& network, const WayRequest& request);
/// To any lane of a road.
std::vector<LaneId> way_to(const RoadNetwork& network, LaneId from, RoadId goal);

/// For each lane, whether it is on the main network's circuit of streets that a real car takes with
/// ease. If there is no such circuit, whether it is in the main network.
std::vector<bool> easy_lanes_of(const RoadNetwork& network);

}  // namespace malecon
