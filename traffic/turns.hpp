// Which lane leads to which, and how often each way is taken.
#pragma once

#include <malecon/traffic/road_network.hpp>

namespace malecon {

constexpr float straight_on = 0.6f;    // radians, at most
constexpr float doubling_back = 2.5f;  // radians, at least

/// One direction of a road.
struct Carriageway {
    RoadId road{};
    bool is_backward = false;
    JunctionId from{};
    JunctionId to{};
    float length = 0;
    std::uint32_t first_lane = 0;  // the kerbside one; the others follow
    int lane_count = 0;            // 0 on a link that turns pass over
    Pose start{};                  // of the kerbside lane
    Pose end{};
};

struct Turn {
    std::uint32_t from;  // road lanes
    std::uint32_t to;
    float weight;  // against the other turns from the same lane
    const Connection* given = nullptr;
};

/// How strongly a class of road draws traffic.
float appeal_of(RoadClass road_class);

/// The turns that keep to roads which can also be left, in the order of the lanes that they leave.
std::vector<Turn> find_turns(const RoadPlan& plan, std::span<const RoadSpan> spans,
                             std::span<const Carriageway> carriageways);

}  // namespace malecon
