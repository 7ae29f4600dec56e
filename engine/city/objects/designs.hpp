#pragma once

#include <malecon/engine/city_plan.hpp>

namespace malecon {

bool has(const Design& design, Ornament ornament);

/// Gives a design to each solid that has windows and none yet, adding plain ones to the style.
void complete_designs(Style& style, std::span<Building> buildings);

/// On a wall of that length; 0 if it is too short for any.
float bays_on(float length, const Design& design);

}  // namespace malecon
