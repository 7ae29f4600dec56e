// The heights of roads. A map says only which road passes over which.
#pragma once

#include <malecon/traffic/road_plan.hpp>

#include <span>

namespace malecon {

struct Level {
    int layer = 0;              // where two roads cross, the higher layer passes over
    bool is_structure = false;  // a bridge, or below layer 0 a tunnel: it leaves the ground anyway
};

/// Raises and sinks the roads of a flat plan, each by its entry in `levels`, with ramps that reach
/// into the neighbouring roads as far as they must. Returns the number of crossings that are left
/// level, because the two roads join too soon for a ramp.
std::size_t set_grades(RoadPlan& plan, std::span<const Level> levels);

}  // namespace malecon
