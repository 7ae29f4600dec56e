#pragma once

#include "town.hpp"

namespace malecon {

/// Metres within which a point of a town's road joins a road of its map.
constexpr float joining_reach = 1.5f;

/// As it is drawn.
Line course_of(const Town::Street& street);
/// It may be left with lanes backward alone.
void apply(const Town::Traits& traits, Road& road);

/// Changes and removes the plan's roads, adds the town's, and sets its junctions.
void lay_roads(const Town& town, CityPlan& plan, std::vector<Flaw>& flaws);

}  // namespace malecon
