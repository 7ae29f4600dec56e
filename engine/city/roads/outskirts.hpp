// Roads beyond the map's edge. A road that the map cuts off is carried on into the haze, where it
// bends round into one that comes back in. So cars leave and enter the map, and yet none ever has
// to appear or vanish, wherever the camera is and however far it sees.
#pragma once

#include <malecon/engine/city_plan.hpp>

namespace malecon {

/// The ends that a map is likely to have cut off: of one-way streets that traffic could not get
/// out of or into, and of main roads that simply stop.
std::vector<OpenEnd> loose_ends_of(const RoadPlan& plan);

/// Appends roads that carry the plan's open ends on, where there is room for them.
void add_outskirts(CityPlan& plan);

}  // namespace malecon
