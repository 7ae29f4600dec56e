// Points every few metres along all the roads, at which their heights are worked out.
#pragma once

#include <malecon/culling/shapes.hpp>
#include <malecon/traffic/road_plan.hpp>

#include <functional>

#include "heights.hpp"

namespace malecon {

constexpr float parting = 5.7f;  // metres between two roads that cross

struct Station {
    glm::vec2 place;
    glm::vec2 onward;    // to the road's next station; nothing at its last
    float height;        // as the plan has it
    Heights::Node node;  // all roads share the one at a junction, which has the junction's number
    std::uint32_t road;
    bool is_corner;  // of the line as it was given
    bool is_flat = false;
};

/// Road by road. Their nodes are fewer than they and the junctions are together.
std::vector<Station> stations_of(const RoadPlan& plan);

/// Calls `visit(a, b)`, both ways round, for each two stations whose roads' edges are within
/// about `gap` of each other there.
void for_each_close_pair(const RoadPlan& plan, std::span<const Station> stations, float gap,
                         const std::function<void(const Station&, const Station&)>& visit);

}  // namespace malecon
