#pragma once

#include <malecon/engine/city.hpp>

namespace malecon {

/// Fills in the city's street tiles and static objects, from its buildings, roads, trees and areas.
void list_static_objects(City& city);

/// Boxes that together hold every static object, as tightly as is cheap.
std::vector<PvsTarget> pvs_targets_of(const City& city);

Relief relief_of(const City& city);

}  // namespace malecon
