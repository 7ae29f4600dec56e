// Cuttings, embankments and shores: what brings the ground to the roads and to the water.
#pragma once

#include "landscape.hpp"
#include "profiles.hpp"

namespace malecon {

/// For each cell of `ground` that is near a piece of road or a shore.
std::vector<Ground::Wish> earthworks_for(const Ground& ground, const RoadPlan& plan,
                                         std::span<const RoadPiece> pieces,
                                         std::span<const Water> waters);

}  // namespace malecon
