// The heights of roads among hills.
#pragma once

#include <malecon/traffic/road_plan.hpp>

#include <functional>

namespace malecon {

/// A few metres of a road's centre line.
struct RoadPiece {
    glm::vec3 from;
    glm::vec3 to;
    RoadId road;
    Structure structure;  // with none, the ground is to be brought to it
    bool needs_roof;      // it is a tunnel, and well in from its portals
};

/// Gives the roads smooth heights near those of `land`. The plan's own heights are those of flat
/// ground, and say only which road passes over which; but an exact plan keeps its heights over
/// `land`.
std::vector<RoadPiece> lay_profiles(RoadPlan& plan, const std::function<float(glm::vec2)>& land);

}  // namespace malecon
