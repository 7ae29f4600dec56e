// Where water lies among hills, and how high.
#pragma once

#include "landscape.hpp"

namespace malecon {

constexpr float water_depth = 2.5f;  // metres

/// The plan's waters, each level, and merged where they touch at one level. The map knows the coast
/// better than the elevation does, so within the map the land in `corners` is raised above the sea.
std::vector<Water> level_waters(const CityPlan& plan, HeightField& corners);

/// Puts the samples that lie in a water at `rise` above its level.
void flood(HeightField& corners, std::span<const Water> waters, float rise);

}  // namespace malecon
